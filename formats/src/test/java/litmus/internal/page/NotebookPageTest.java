package litmus.internal.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import litmus.internal.html.HtmlTable;
import litmus.internal.notebook.Ipynb;
import litmus.internal.reporter.Scenarios;
import litmus.result.Row;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NotebookPageTest {
    private static final String ACTIVE = """
            <script>alert(1)</script><img src="data:image/png;base64,AA" onerror="alert(2)">
            <a href="jav&#x09;ascript:alert(3)">a</a><iframe srcdoc="<script>alert(4)</script>"></iframe>
            <svg onload="alert(5)"><circle r="3"/></svg><style>body { display: none }</style><img src="javascript:alert(6)">
            <form action="x"><button formaction="javascript:alert(7)">b</button></form><a href="data:text/html,x">c</a></div></div>

            [link](javascript:alert(8))
            """;

    @TempDir
    Path folder;

    private Document page(ObjectNode... cells) {
        return Jsoup.parse(NotebookPage.of(Ipynb.of(List.of(cells)), "</title><script>", folder));
    }

    private static ObjectNode showing(String type, String data) {
        ObjectNode cell = Ipynb.codeCell("// " + ACTIVE);
        cell.withArrayProperty("outputs").addObject().putObject("data").put(type, data);
        return cell;
    }

    @Test
    void neitherProseNorCodeNorOutputBringsScript() {
        List<ObjectNode> cells =
                new ArrayList<>(List.of(Ipynb.markdownCell(ACTIVE), showing("image/png", "\"><script>")));
        Stream.of("text/html", "text/markdown", "text/plain", "image/svg+xml", "application/javascript")
                .forEach(type -> cells.add(showing(type, ACTIVE)));
        Document page = page(cells.toArray(ObjectNode[]::new));
        assertThat(page.select("script, iframe, svg, form, body style, [^on], a[href]"))
                .isEmpty();
        assertThat(page.select("[src]").eachAttr("src"))
                .isNotEmpty()
                .allMatch(source -> source.startsWith("data:image/"));
        assertThat(page.select("body > .output")).hasSize(6);
    }

    @Test
    void holdsItsPicturesAndLinksToOthers() throws IOException {
        Files.write(folder.resolve("my plot.png"), new byte[] {1, 2, 3});
        ObjectNode cell = Ipynb.markdownCell(
                "![](my%20plot.png) ![](attachment:x.png) ![logo](https://example.org/a.png) [next](two.html)\n\n| a |\n|---|\n| b |");
        cell.putObject("attachments").putObject("x.png").put("image/png", "AAAA");
        Document page = page(cell);
        assertThat(page.select("img").eachAttr("src"))
                .containsExactly("data:image/png;base64,AQID", "data:image/png;base64,AAAA");
        assertThat(page.select("a").eachAttr("href")).containsExactly("https://example.org/a.png", "two.html");
        assertThat(page.select("td").text()).isEqualTo("b");
    }

    @Test
    void highlightsCodeWithoutChangingIt() {
        String source = "%%test\nTEST_CASE(\"if <a>\") { // int\n    int i = '\"' + 0x1F;\n}";
        Document page = page(Ipynb.codeCell(source));
        assertThat(page.selectFirst(".source").wholeText()).isEqualTo(source);
        assertThat(page.select(".source span").eachAttr("class"))
                .containsExactly("magic", "check", "string", "comment", "keyword", "string", "number");
    }

    @Test
    void theResultTableComesThroughWhole() {
        String table = HtmlTable.of(Row.unmarked(Scenarios.everyday()));
        Document page = page(showing("text/html", table));
        assertThat(page.select(".output [style]").eachAttr("style"))
                .isEqualTo(Jsoup.parse(table).select("[style]").eachAttr("style"));
    }
}
