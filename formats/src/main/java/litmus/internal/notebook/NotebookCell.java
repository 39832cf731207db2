package litmus.internal.notebook;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import litmus.result.Location;

/**
 * One cell of a file.
 *
 * @param index its place among all of the file's cells, from 0
 * @param number its place among the code cells that are not blank, from 1, which is the count that Jupyter shows
 *     beside it after "Run All"; 0 for other cells
 * @param source with LF line ends
 * @param start the place of its first line: in the cell for {@code .ipynb}, in the file otherwise
 * @param json the cell in nbformat 4, with any saved outputs; copy it before changing it
 */
public record NotebookCell(int index, int number, String source, Location start, ObjectNode json) {
    /** The tag of a cell that may end in error. */
    public static final String MAY_FAIL_TAG = "raises-exception";

    public static final String COMPILE_ONLY = "%%compile-only";

    public boolean isCompileOnly() {
        return source.stripLeading().startsWith(COMPILE_ONLY);
    }

    public boolean isCode() {
        return json.path("cell_type").asText().equals("code");
    }

    public boolean isMarkdown() {
        return json.path("cell_type").asText().equals("markdown");
    }

    public boolean hasTag(String tag) {
        return hasTag(tags(), tag);
    }

    /** Whether it has nbval's tag, such as {@code nbval-skip}, or the comment for it, {@code // NBVAL_SKIP}. */
    public boolean hasMarker(String tag) {
        return hasMarker(tags(), source, tag);
    }

    /** Whether a run of the file evaluates it. */
    public boolean runs() {
        return number > 0 && !isSkippedBy(tags(), source);
    }

    /** Whether a run of the file leaves out a code cell with these tags and this source. */
    public static boolean isSkippedBy(List<String> tags, String source) {
        return hasTag(tags, "skip-execution") || hasMarker(tags, source, "nbval-skip");
    }

    /** Whether its tags allow it to end in error. */
    public boolean mayFail() {
        return hasTag(MAY_FAIL_TAG) || hasMarker("nbval-raises-exception");
    }

    private List<String> tags() {
        return json.path("metadata")
                .path("tags")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }

    private static boolean hasTag(List<String> tags, String tag) {
        return tags.stream().anyMatch(each -> each.strip().equalsIgnoreCase(tag));
    }

    private static boolean hasMarker(List<String> tags, String source, String tag) {
        String comment = tag.toUpperCase(Locale.ROOT).replace('-', '_');
        return hasTag(tags, tag)
                || (source.contains(comment)
                        && source.lines().anyMatch(line -> line.matches("\\s*//\\s*" + comment + "\\s*")));
    }
}
