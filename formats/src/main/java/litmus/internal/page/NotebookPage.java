package litmus.internal.page;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import litmus.internal.html.Html;
import litmus.internal.html.HtmlPage;
import litmus.internal.notebook.Ipynb;
import litmus.internal.notebook.Json;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/** Prose, highlighted code and outputs on one page. Nothing in the notebook can put script into it. */
public final class NotebookPage {
    private static final List<Extension> EXTENSIONS =
            List.of(TablesExtension.create(), StrikethroughExtension.create());
    private static final String STYLE = """
            .source, .prose pre { margin: 1em 0 0.5em; padding: 0.7em 1em; border-radius: 6px; background: #80808018; }
            .source { border-left: 3px solid #388bfd; }
            .output { margin: 0.5em 0 1em; overflow: auto; contain: paint; }
            .output > pre { margin: 0; padding: 0.4em 1em; white-space: pre-wrap; }
            .stderr, .error { border-radius: 6px; background: #f8514920; }
            .prose table { border-collapse: collapse; }
            .prose th, .prose td { padding: 0.3em 0.8em; border: 1px solid #80808050; }
            .litmus-value table { border-collapse: collapse; font-size: 14px; }
            .litmus-value th, .litmus-value td { padding: 0.2em 0.6em; text-align: right; vertical-align: top; }
            .litmus-value thead { border-bottom: 1px solid #80808080; }
            .litmus-value tbody tr:nth-child(even) { background: #80808018; }
            .prose blockquote { margin-left: 0; padding-left: 1em; border-left: 3px solid #80808050; }
            """;

    private final Html html = new Html();
    private final Parser parser = Parser.builder().extensions(EXTENSIONS).build();
    private final HtmlRenderer renderer =
            HtmlRenderer.builder().extensions(EXTENSIONS).build();
    private final PageMath math = new PageMath();
    private final SafeHtml safe;

    private NotebookPage(Path folder) {
        safe = new SafeHtml(folder);
    }

    /** From a notebook in nbformat 4, whose prose names pictures relative to {@code folder}. */
    public static String of(JsonNode notebook, String title, Path folder) {
        NotebookPage page = new NotebookPage(folder);
        notebook.path("cells").forEach(page::writeCell);
        return HtmlPage.of(title, STYLE + Highlighter.STYLE + page.math.style(), page.html.finish());
    }

    private void writeCell(JsonNode cell) {
        String source = Ipynb.text(cell.path("source")).replace("\r\n", "\n");
        if (source.isBlank()) {
            return;
        }
        switch (cell.path("cell_type").asText()) {
            case "markdown" -> writeProse(source, cell.path("attachments"));
            case "code" ->
                html.open("pre class=\"source\"", "")
                        .open("code", "")
                        .raw(Highlighter.highlight(source))
                        .close()
                        .close();
            default -> html.element("pre", "", source);
        }
        for (JsonNode output : cell.path("outputs")) {
            html.raw("\n").open("div class=\"output\"", "");
            writeOutput(output);
            html.close();
        }
        html.raw("\n");
    }

    private void writeProse(String markdown, JsonNode attachments) {
        html.open("div class=\"prose\"", "")
                .raw(math.inMarkdown(markdown, prose -> safe.clean(renderer.render(parser.parse(prose)), attachments)))
                .close();
    }

    private void writeOutput(JsonNode output) {
        JsonNode data = output.path("data");
        Optional<String> picture = SafeHtml.picture(data);
        if (output.has("text")) {
            boolean isError = output.path("name").asText().equals("stderr");
            html.element(isError ? "pre class=\"stderr\"" : "pre", "", Ipynb.text(output.path("text")));
        } else if (output.has("traceback")) {
            html.element(
                    "pre class=\"error\"",
                    "",
                    output.path("traceback").valueStream().map(JsonNode::asText).collect(joining("\n")));
        } else if (data.has("text/html")) {
            html.raw(safe.clean(Ipynb.text(data.path("text/html")), Json.object()));
        } else if (data.has("text/markdown")) {
            writeProse(Ipynb.text(data.path("text/markdown")), Json.object());
        } else if (picture.isPresent()) {
            html.raw("<img alt=\"" + Html.escape(Ipynb.text(data.path("text/plain"))) + "\" src=\"" + picture.get()
                    + "\">");
        } else if (data.has("text/latex")) {
            html.raw(math.inLatex(Ipynb.text(data.path("text/latex"))));
        } else {
            html.element("pre", "", Ipynb.text(data.path("text/plain")));
        }
    }
}
