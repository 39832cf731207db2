package litmus.internal.headless;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import litmus.internal.diff.LineDiff;
import litmus.internal.notebook.Notebook;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.notebook.OutputFence;
import litmus.internal.tspec.match.PrintedText;
import litmus.result.Checks;
import litmus.result.Failure;
import litmus.result.Status;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.Event;

/** The tests that keep a README honest: one for each {@code output} fence, and one for each cell that is only compiled. */
public final class FenceTests {
    private static final Tags OUTPUT = new Tags(List.of("output"));

    private final Notebook notebook;
    private final boolean records;
    private final Map<OutputFence, String> recorded = new HashMap<>();

    public FenceTests(Notebook notebook, boolean records) {
        this.notebook = notebook;
        this.records = records;
    }

    List<TestInfo> tests() {
        return notebook.cells().stream().flatMap(cell -> testOf(cell).stream()).toList();
    }

    Optional<TestInfo> testOf(NotebookCell cell) {
        return cell.runs() && cell.isCompileOnly()
                ? Optional.of(new TestInfo("cell " + cell.number() + " compiles", Tags.NONE, cell.start()))
                : notebook.outputOf(cell)
                        .map(fence -> new TestInfo("cell " + cell.number() + " output", OUTPUT, fence.location()));
    }

    /** The verdicts of the selected ones. A cell that failed has an error of its own, and gets none here. */
    List<TestResult> judge(List<CellTranscript> cells, Predicate<TestInfo> selection) {
        List<TestResult> results = new ArrayList<>();
        boolean isSound = true;
        for (CellTranscript run : cells) {
            isSound &= run.failure().isEmpty();
            boolean isJudged = run.failure().isEmpty()
                    && (run.error().isEmpty() || !run.cell().isCompileOnly());
            if (isJudged && testOf(run.cell()).filter(selection).isPresent()) {
                results.add(judge(run.cell(), run.events(), records && isSound));
            }
        }
        return results;
    }

    /** Takes a cell that has such a test, and that has ended well after others that did. */
    public TestResult judge(NotebookCell cell, List<Event> shown) {
        return judge(cell, shown, records);
    }

    private TestResult judge(NotebookCell cell, List<Event> shown, boolean mayRecord) {
        TestInfo test = testOf(cell).orElseThrow();
        Optional<OutputFence> fence = notebook.outputOf(cell);
        String expected = fence.map(OutputFence::text).orElse("");
        String revised;
        try {
            revised = fence.isEmpty() ? "" : PrintedText.revise(expected, textOf(shown));
        } catch (IllegalArgumentException badPattern) {
            return TestResult.error(
                    test, List.of(Failure.of("output", String.valueOf(badPattern.getMessage()), test.location())));
        }
        if (revised.equals(expected)) {
            return new TestResult(test, Status.PASSED, "", List.of(), List.of(), new Checks(1, 0), List.of(), "", 0);
        }
        String note = "If the new output is right, write it into the file with --record.";
        if (mayRecord) {
            recorded.put(fence.orElseThrow(), revised);
            note = "It is recorded now. A recording is never a pass, so read it and run again.";
        } else if (records) {
            note = "It was not recorded, as a cell above it failed.";
        }
        return TestResult.notRun(test, Status.FAILED, "")
                .plus(Failure.of("output", "The code printed something else.", test.location())
                        .withDiff(LineDiff.between(
                                expected.lines().toList(), revised.lines().toList()))
                        .withNotes(List.of(note)));
    }

    /** What the code printed or, failing that, what its magics said and its value. Beside printing, those are noise. */
    private static String textOf(List<Event> shown) {
        String printed = CellTranscript.printedIn(shown);
        return printed.isEmpty()
                ? shown.stream()
                        .map(event -> event instanceof Event.Notice notice
                                ? notice.text() + "\n"
                                : event instanceof Event.Value value
                                        ? value.data().getOrDefault("text/plain", "") + "\n"
                                        : "")
                        .collect(Collectors.joining())
                : printed;
    }

    /** The new text of each fence that is to be rewritten. */
    public Map<OutputFence, String> recorded() {
        return Map.copyOf(recorded);
    }
}
