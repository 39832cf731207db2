package litmus.internal.headless;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import litmus.internal.diff.LineDiff;
import litmus.internal.display.ValueTable;
import litmus.internal.notebook.Ipynb;
import litmus.internal.notebook.Json;
import litmus.internal.notebook.NotebookCell;
import litmus.result.Checks;
import litmus.result.Failure;
import litmus.result.Status;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/** Tests a cell's fresh output against the saved one, as nbval does. */
final class OutputCheck {
    private static final Tags TAGS = new Tags(List.of("output"));
    /** Encoders and fonts differ between machines, so of these only the presence counts. */
    private static final Set<String> PICTURES = Set.of("image/png", "image/jpeg", "image/gif");

    private final OutputMasks masks;
    /** Whether all tests ran, each when it was declared. Only then can their tables match the saved ones. */
    private final boolean comparesTables;

    OutputCheck(OutputMasks masks, boolean comparesTables) {
        this.masks = masks;
        this.comparesTables = comparesTables;
    }

    /** Empty for a cell that opts out, or that showed nothing then and nothing now. */
    Optional<TestResult> of(CellTranscript run) {
        NotebookCell cell = run.cell();
        if (cell.hasMarker("nbval-ignore-output") || run.failure().isPresent()) {
            return Optional.empty();
        }
        List<String> saved = lines(cell.json().path("outputs"));
        List<String> fresh = lines(run.outputs());
        TestInfo test = new TestInfo("cell " + cell.number() + " output", TAGS, cell.start());
        if (saved.isEmpty() && fresh.isEmpty()) {
            return Optional.empty();
        }
        if (saved.isEmpty() && !cell.json().path("execution_count").isNumber()) {
            return Optional.of(TestResult.notRun(test, Status.SKIPPED, "The cell was saved without having been run."));
        }
        if (saved.equals(fresh) || saved.equals(lines(run.updatedOutputs()))) {
            return Optional.of(
                    new TestResult(test, Status.PASSED, "", List.of(), List.of(), new Checks(1, 0), List.of(), "", 0));
        }
        Failure failure = Failure.of("output", "The output differs from the saved one.", cell.start())
                .withDiff(LineDiff.between(saved, fresh))
                .withNotes(List.of(
                        "If the new output is right, save it with litmus run --in-place. If it varies, use --mask."));
        return Optional.of(TestResult.notRun(test, Status.FAILED, "").plus(failure));
    }

    /** Each stream is taken whole, because how two streams interleave is a matter of timing. */
    private List<String> lines(JsonNode outputs) {
        Map<String, StringBuilder> streams = new TreeMap<>(Comparator.reverseOrder());
        List<String> rest = new ArrayList<>();
        boolean hasTable = false;
        for (JsonNode output : outputs) {
            boolean isTable = Ipynb.text(output.at("/data/text~1html")).startsWith("<div class=\"litmus ");
            hasTable |= isTable;
            if (output.has("text")) {
                streams.computeIfAbsent(output.path("name").asText(), name -> new StringBuilder())
                        .append(Ipynb.text(output.path("text")));
            } else if (output.has("ename") && !(hasTable && (!comparesTables || isAboutTable(output)))) {
                add(
                        rest,
                        "error",
                        output.path("ename").asText() + ": "
                                + output.path("evalue").asText());
            } else if (isTable && comparesTables) {
                // Which number a cell has depends on the order in which the cells were run.
                add(rest, "table", Ipynb.text(output.at("/data/text~1plain")).replaceAll("cell \\d+, line ", "line "));
            } else if (!isTable) {
                addData(rest, output.path("data"));
            }
        }
        List<String> lines = new ArrayList<>();
        streams.forEach((name, text) -> add(lines, name, text.toString()));
        lines.addAll(rest);
        return lines;
    }

    /** The line that counts a table's red rows. The extension takes it away when the table changes. */
    private static boolean isAboutTable(JsonNode error) {
        return error.path("ename").asText().equals("TestsFailed");
    }

    private void addData(List<String> lines, JsonNode data) {
        // A value's own table is left out, as nbval leaves out HTML, so a notebook that was saved without it still
        // passes.
        List<String> types = data.propertyStream()
                .map(Map.Entry::getKey)
                .filter(type -> !type.equals("text/html")
                        || !Ipynb.text(data.path(type)).startsWith(ValueTable.START))
                .sorted()
                .toList();
        for (String type : types) {
            JsonNode value = data.path(type);
            add(
                    lines,
                    type,
                    PICTURES.contains(type) ? "" : type.endsWith("json") ? Json.print(value, true) : Ipynb.text(value));
        }
    }

    private void add(List<String> lines, String label, String text) {
        lines.add("[" + label + "]");
        lines.addAll(List.of(masks.apply(text.replace("\r\n", "\n")).split("\n", -1)));
    }
}
