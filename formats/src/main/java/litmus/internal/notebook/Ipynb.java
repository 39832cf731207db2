package litmus.internal.notebook;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The pieces of nbformat 4, and its layout on disk. */
public final class Ipynb {
    /** Where Python's {@code splitlines} breaks, which is where Jupyter does. */
    private static final Pattern LINE_END = Pattern.compile("\\R|[\\x1c-\\x1e]");

    private Ipynb() {}

    /** The text that Jupyter would save. */
    public static String print(ObjectNode notebook) {
        return Json.print(notebook, true);
    }

    /** A notebook for this kernel, of copies of these cells with ids that are the same each time. */
    public static ObjectNode of(List<ObjectNode> cells) {
        ObjectNode notebook = Json.object().put("nbformat", 4).put("nbformat_minor", 5);
        ArrayNode array = notebook.putArray("cells");
        cells.forEach(cell -> array.add(cell.deepCopy()));
        complete(notebook);
        return notebook;
    }

    /** Adds what the format requires and a notebook written by hand or by a script may lack. */
    public static void complete(ObjectNode notebook) {
        ObjectNode metadata = metadataOf(notebook);
        if (!metadata.has("kernelspec")) {
            metadata.putObject("kernelspec")
                    .put("display_name", "Java (Litmus)")
                    .put("language", "java")
                    .put("name", "litmus");
        }
        if (!metadata.has("language_info")) {
            metadata.putObject("language_info")
                    .put("codemirror_mode", "java")
                    .put("file_extension", ".jsh")
                    .put("mimetype", "text/x-java")
                    .put("name", "java")
                    .put("pygments_lexer", "java");
        }
        Set<String> taken = new HashSet<>();
        notebook.path("cells").forEach(cell -> taken.add(cell.path("id").asText()));
        boolean hasIds =
                notebook.path("nbformat_minor").asInt() >= 5 || taken.stream().anyMatch(id -> !id.isEmpty());
        notebook.put("nbformat_minor", Math.max(notebook.path("nbformat_minor").asInt(), hasIds ? 5 : 0));
        Set<String> seen = new HashSet<>();
        int next = 1;
        for (JsonNode each : notebook.path("cells")) {
            ObjectNode cell = (ObjectNode) each;
            metadataOf(cell);
            cell.set("source", lines(text(cell.path("source"))));
            if (cell.path("cell_type").asText().equals("code")) {
                cell.putIfAbsent("execution_count", cell.nullNode());
                cell.putIfAbsent("outputs", cell.arrayNode());
            }
            if (hasIds
                    && !(cell.path("id").isTextual() && seen.add(cell.path("id").asText()))) {
                while (!taken.add("cell-" + next)) {
                    next++;
                }
                cell.put("id", "cell-" + next);
            }
        }
    }

    public static ObjectNode codeCell(String source) {
        ObjectNode cell = cell("code", source).putNull("execution_count");
        cell.putArray("outputs");
        return cell;
    }

    public static ObjectNode markdownCell(String source) {
        return cell("markdown", source);
    }

    /** A source or an output's text, which may be one string or a list of lines. */
    public static String text(JsonNode value) {
        if (!value.isArray()) {
            return value.asText("");
        }
        StringBuilder text = new StringBuilder();
        value.forEach(line -> text.append(line.asText()));
        return text.toString();
    }

    /** The list of lines, each with its end, in which Jupyter saves a text. */
    public static ArrayNode lines(String text) {
        ArrayNode lines = Json.object().arrayNode();
        int start = 0;
        for (Matcher end = LINE_END.matcher(text); end.find(); start = end.end()) {
            lines.add(text.substring(start, end.end()));
        }
        return start < text.length() ? lines.add(text.substring(start)) : lines;
    }

    static ObjectNode cell(String type, String source) {
        ObjectNode cell = Json.object().put("cell_type", type);
        cell.putObject("metadata");
        cell.set("source", lines(source));
        return cell;
    }

    private static ObjectNode metadataOf(ObjectNode owner) {
        return owner.get("metadata") instanceof ObjectNode metadata ? metadata : owner.putObject("metadata");
    }
}
