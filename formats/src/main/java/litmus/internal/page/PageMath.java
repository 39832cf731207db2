package litmus.internal.page;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.internal.html.Html;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.jsoup.Jsoup;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/** The TeX of one page. KaTeX is loaded only for a page that has some. */
final class PageMath {
    /** Stands for a formula while the Markdown around it is read. The characters are of private use. */
    private static final Pattern PLACE = Pattern.compile("\uE000(\\d{1,9})\uE001");

    private static final Pattern QUOTE_MARKS = Pattern.compile("(?m)^(?: *>)++");
    private static final Parser PARSER = Parser.builder()
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .build();

    private @Nullable Katex katex;
    private boolean hasTypeset;

    /** Markdown would take the underscores and backslashes of TeX for its own, so {@code toHtml} sees no formula. */
    String inMarkdown(String markdown, UnaryOperator<String> toHtml) {
        if (markdown.indexOf('$') < 0 && markdown.indexOf('\\') < 0) {
            return toHtml.apply(markdown);
        }
        String text = markdown.replace('\uE000', '\uFFFD');
        BitSet code = new BitSet();
        markCode(PARSER.parse(text), code);
        List<Formula> formulas = Formula.inMarkdown(text, code);
        StringBuilder rest = new StringBuilder();
        int end = 0;
        for (int index = 0; index < formulas.size(); index++) {
            addProse(text, end, formulas.get(index).start(), code, rest);
            rest.append('\uE000').append(index).append('\uE001');
            end = formulas.get(index).end();
        }
        addProse(text, end, text.length(), code, rest);
        return putBack(toHtml.apply(rest.toString()), formulas, text);
    }

    /** A {@code text/latex} output: text with formulas in it, or one formula without delimiters. */
    String inLatex(String text) {
        List<Formula> formulas = Formula.inLatex(text);
        if (formulas.isEmpty() && text.matches("(?s)[^$]*[\\\\^_][^$]*")) {
            formulas = List.of(new Formula(0, text.length(), text, true));
        }
        StringBuilder html = new StringBuilder();
        int end = 0;
        for (Formula formula : formulas) {
            html.append(Html.escape(text.substring(end, formula.start()).replace("\\$", "$")))
                    .append(typeset(formula, text));
            end = formula.end();
        }
        return html.append(Html.escape(text.substring(end).replace("\\$", "$"))).toString();
    }

    /** What the formulas so far need of the page's style sheet. */
    String style() {
        return hasTypeset ? Katex.style() : "";
    }

    private static void markCode(Node node, BitSet code) {
        if (node instanceof Code || node instanceof FencedCodeBlock || node instanceof IndentedCodeBlock) {
            node.getSourceSpans()
                    .forEach(span -> code.set(span.getInputIndex(), span.getInputIndex() + span.getLength()));
        }
        for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
            markCode(child, code);
        }
    }

    /** In Jupyter a plain dollar sign takes two backslashes, one for Markdown and one for MathJax. */
    private static void addProse(String text, int from, int to, BitSet code, StringBuilder out) {
        for (int at = from; at < to; at++) {
            if (code.get(at) || !text.startsWith("\\\\$", at)) {
                out.append(text.charAt(at));
            }
        }
    }

    private String putBack(String html, List<Formula> formulas, String text) {
        if (formulas.isEmpty()) {
            return html;
        }
        Document page = Jsoup.parseBodyFragment(html);
        page.outputSettings().prettyPrint(false);
        for (TextNode node : page.body()
                .nodeStream(TextNode.class)
                .filter(node -> node.getWholeText().indexOf('\uE000') >= 0)
                .toList()) {
            if (requireNonNull(node.parent()).closest("code, pre") == null) {
                node.replaceWith(new DataNode(
                        replacePlaces(Html.escape(node.getWholeText()), formulas, formula -> typeset(formula, text))));
            }
        }
        // What is left stands in code or in an attribute.
        return replacePlaces(
                page.body().html(), formulas, formula -> Html.escape(text.substring(formula.start(), formula.end())));
    }

    private static String replacePlaces(String html, List<Formula> formulas, Function<Formula, String> markup) {
        return PLACE.matcher(html).replaceAll(place -> {
            int index = Integer.parseInt(place.group(1));
            return index < formulas.size() ? Matcher.quoteReplacement(markup.apply(formulas.get(index))) : "";
        });
    }

    /** A formula that cannot be typeset is shown as it was written. */
    private String typeset(Formula formula, String text) {
        katex = katex == null ? new Katex() : katex;
        String line = text.substring(text.lastIndexOf('\n', formula.start()) + 1, formula.start());
        String tex = QUOTE_MARKS.matcher(line).lookingAt()
                ? QUOTE_MARKS.matcher(formula.tex()).replaceAll("")
                : formula.tex();
        Optional<String> html = katex.typeset(tex, formula.isDisplay());
        hasTypeset |= html.isPresent();
        return html.orElseGet(() -> new Html()
                .element(
                        "code",
                        "white-space:pre-wrap" + (formula.isDisplay() ? ";display:block" : ""),
                        text.substring(formula.start(), formula.end()))
                .finish());
    }
}
