package litmus.internal.notebook;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** An {@code .ipynb} file. */
final class JupyterNotebook implements Notebook {
    private static final Set<String> CELL_TYPES = Set.of("code", "markdown", "raw");

    private final Path file;
    private final ObjectNode json;
    private final List<NotebookCell> cells;

    JupyterNotebook(Path file, String text) throws UnreadableFile {
        this.file = file;
        JsonNode root = Json.parse(file, text);
        String version =
                root.has("nbformat") ? Json.print(root.get("nbformat"), false).strip() : "4";
        if (!version.matches("\"?4(\\.0+)?\"?")) {
            throw new UnreadableFile(
                    file,
                    "this is nbformat " + version
                            + ", and Litmus reads nbformat 4. Convert it with: jupyter nbconvert --to notebook --nbformat 4");
        }
        if (!(root instanceof ObjectNode object) || !root.path("cells").isArray()) {
            throw new UnreadableFile(file, "not a notebook: it has no list of \"cells\".");
        }
        json = object;
        CellListBuilder builder = new CellListBuilder(file);
        int position = 1;
        for (JsonNode cell : root.path("cells")) {
            builder.add(checked(file, cell, position++));
        }
        cells = builder.toList();
    }

    /** A cell that cannot be understood may hold tests, so passing over it could turn a red file green. */
    private static ObjectNode checked(Path file, JsonNode cell, int position) throws UnreadableFile {
        String which = "entry " + position + " of \"cells\" ";
        if (!(cell instanceof ObjectNode object)
                || !CELL_TYPES.contains(cell.path("cell_type").asText())) {
            throw new UnreadableFile(file, which + "needs a \"cell_type\" of code, markdown or raw.");
        }
        JsonNode source = cell.path("source");
        if (!source.isTextual() && !(source.isArray() && source.valueStream().allMatch(JsonNode::isTextual))) {
            throw new UnreadableFile(file, which + "needs a \"source\" that is a string or a list of strings.");
        }
        return object;
    }

    @Override
    public Path file() {
        return file;
    }

    @Override
    public List<NotebookCell> cells() {
        return cells;
    }

    @Override
    public Optional<String> language() {
        JsonNode metadata = json.path("metadata");
        String kernel = metadata.at("/kernelspec/name").asText("").toLowerCase(Locale.ROOT);
        return Stream.of(
                        metadata.at("/kernelspec/language").asText(""),
                        kernel.matches("litmus.*|.*java(?!script).*") ? "java" : "",
                        metadata.at("/language_info/name").asText(""),
                        kernel)
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .findFirst();
    }

    @Override
    public ObjectNode toJson() {
        return json.deepCopy().put("nbformat", 4);
    }

    @Override
    public String textWith(Map<Integer, String> sources) {
        ObjectNode copy = toJson();
        sources.forEach(
                (index, source) -> ((ObjectNode) copy.path("cells").path(index)).set("source", Ipynb.lines(source)));
        return Ipynb.print(copy);
    }
}
