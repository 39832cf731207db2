package litmus.internal.assignment;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.internal.notebook.Format;
import litmus.internal.notebook.Ipynb;
import litmus.internal.notebook.Notebook;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.notebook.UnreadableFile;

/** Writes the students' file. Of the metadata only what is known to be harmless stays, as any of it may hold an output. */
final class HandoutText {
    private static final Set<String> NOTEBOOK_FIELDS = Set.of("kernelspec", "language_info", "title", "authors");
    private static final Set<String> CELL_FIELDS =
            Set.of("tags", "editable", "deletable", "slideshow", "format", "nbgrader");
    private static final Set<String> NBGRADER_FIELDS =
            Set.of("grade", "grade_id", "locked", "points", "schema_version", "solution", "task");

    private HandoutText() {}

    static String asJupyter(Notebook master, Map<Integer, String> sources) {
        ObjectNode json = master.toJson();
        Ipynb.complete(json);
        json.retain("cells", "metadata", "nbformat", "nbformat_minor");
        json.withObjectProperty("metadata").retain(NOTEBOOK_FIELDS);
        for (NotebookCell original : master.cells()) {
            ObjectNode cell = (ObjectNode) json.path("cells").path(original.index());
            String source = sources.getOrDefault(original.index(), original.source());
            cell.retain("cell_type", "id", "metadata", "attachments").set("source", Ipynb.lines(source));
            if (cell.withObjectProperty("metadata").retain(CELL_FIELDS).get("nbgrader")
                    instanceof ObjectNode nbgrader) {
                nbgrader.retain(NBGRADER_FIELDS);
                lock(cell.withObjectProperty("metadata"), NbgraderRole.of(original));
            }
            if (cell.get("attachments") instanceof ObjectNode attachments) {
                attachments.retain(attachments
                        .propertyStream()
                        .map(Map.Entry::getKey)
                        .filter(name -> source.replace("%20", " ").contains("attachment:" + name.replace("%20", " ")))
                        .toList());
            }
            if (original.isCode()) {
                cell.putNull("execution_count").putArray("outputs");
            }
        }
        return Ipynb.print(json);
    }

    /** As in nbgrader's own release, students can delete none of its cells, and edit only their answers. */
    private static void lock(ObjectNode metadata, NbgraderRole role) {
        if (role != NbgraderRole.PLAIN) {
            metadata.put("deletable", false);
            if (role != NbgraderRole.SOLUTION && role != NbgraderRole.MANUAL) {
                metadata.put("editable", false);
            }
        }
    }

    /** In the master's own format, which is Markdown or a script. */
    static String inMastersFormat(Notebook master, Map<Integer, String> sources) throws UnreadableFile {
        Map<Integer, String> code = new HashMap<>(sources);
        code.keySet().removeIf(index -> !master.cells().get(index).isCode());
        String text = master.textWith(code);
        List<NotebookCell> cells = Format.of(master.file())
                .orElseThrow()
                .parse(master.file(), text)
                .cells();
        String lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
        List<String> lines = new ArrayList<>(text.lines().toList());
        for (int index = cells.size() - 1; index >= 0; index--) {
            NotebookCell cell = cells.get(index);
            if (!cell.isCode() && sources.containsKey(index)) {
                int first = cell.start().line() - 1;
                lines.subList(first, first + (int) cell.source().lines().count())
                        .clear();
                lines.addAll(first, sources.get(index).lines().toList());
            }
        }
        return String.join(lineEnd, lines) + lineEnd;
    }
}
