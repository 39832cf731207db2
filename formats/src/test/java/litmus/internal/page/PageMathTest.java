package litmus.internal.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import litmus.internal.notebook.Ipynb;
import litmus.internal.notebook.Json;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;

class PageMathTest {
    /** One page, since each loads KaTeX anew. */
    private static final Document PAGE = page(
            markdown("$a_1 * b_2 * c$, \\\\(x<y\\\\) and *$\\text{if $n$}$*"),
            markdown(
                    "$$\nx\n- y\n= z\n$$\n\\\\[ u \\\\]\n\n> $$\n> q\n> $$\n\n\\begin{eqnarray}a&=&b\\\\[1ex]c&=&d\\label{e}\\end{eqnarray}"),
            markdown(
                    "`$a` and `b$`, \\$1 or \\\\$2, \\(no\\), <code>$c$</code> [$d$](x \"$<t>$\") $5\n\nand $6\n\n```\n$e$\n```\n\n    $f$"),
            markdown("$\\newcommand{\\R}{\\mathbb{Q}} \\DeclareMathOperator{\\fib}{fib}$"),
            markdown("| $|x|$ |\n|---|\n| $\\fib\\R$ |"),
            markdown("$\\nosuch{<b>}$ $\\href{javascript:alert(1)}{x}$ $\\def\\a{\\a\\a}\\a$ $\\def\\b{xxxxxxxx}"
                    + "\\edef\\b{\\b\\b\\b\\b}".repeat(12) + "\\b$ $k$"),
            latex("So <i> \\(a\\) costs \\$1: $$b$$"),
            latex("\\frac{1}{2}"));

    @Test
    void markdownLeavesTheTexAlone() {
        assertThat(formulas(0)).containsExactly("a_1 * b_2 * c", "x<y", "\\text{if $n$}");
        assertThat(part(0).select(".katex-display")).isEmpty();
        assertThat(part(0).select("em .katex")).hasSize(1);
        assertThat(formulas(1)).startsWith("x - y = z", "u", "q");
        assertThat(part(1).select(".katex-display")).hasSize(4);
    }

    @Test
    void codeAndEscapedOrLoneDollarsAreText() {
        assertThat(formulas(2)).containsExactly("d");
        assertThat(part(2).text()).startsWith("$a and b$, $1 or $2, (no), $c$").contains("$5 and $6 $e$", "$f$");
        assertThat(part(2).select("a").attr("title")).isEqualTo("$<t>$");
    }

    @Test
    void macrosLastForThePage() {
        assertThat(part(4).select("th .katex")).hasSize(1);
        assertThat(part(4).select("td .katex-html").text()).isEqualTo("fibQ");
    }

    @Test
    void whatCannotBeTypesetStaysReadableAndHarmless() {
        assertThat(part(5).select("code").eachText()).hasSize(3).startsWith("$\\nosuch{<b>}$", "$\\def\\a{\\a\\a}\\a$");
        assertThat(formulas(5)).endsWith("k");
        assertThat(part(5).select("a, b, [href]")).isEmpty();
    }

    @Test
    void latexOutputsAreTypeset() {
        assertThat(formulas(6)).containsExactly("a", "b");
        assertThat(part(6).ownText()).isEqualTo("So <i> costs $1:");
        assertThat(part(7).select("mfrac")).hasSize(1);
    }

    @Test
    void onlyAPageWithTexHasTheFontsAndNoneFetchesAnything() {
        assertThat(PAGE.html())
                .contains("src:url(data:font/woff2;base64,", "font-src data:")
                .doesNotContain("url(fonts", "<script");
        assertThat(page(markdown("It costs $5.")).html())
                .contains("It costs $5.")
                .doesNotContain("katex", "font-src");
    }

    private static Element part(int index) {
        return PAGE.select(".prose, .output").get(index);
    }

    private static List<String> formulas(int index) {
        return part(index).select("annotation").eachText();
    }

    private static ObjectNode markdown(String source) {
        return Json.object().put("cell_type", "markdown").put("source", source);
    }

    private static ObjectNode latex(String text) {
        ObjectNode cell = Ipynb.codeCell("show()");
        cell.putArray("outputs").addObject().putObject("data").put("text/latex", text);
        return cell;
    }

    private static Document page(ObjectNode... cells) {
        return Jsoup.parse(NotebookPage.of(Ipynb.of(List.of(cells)), "math", Path.of("")));
    }
}
