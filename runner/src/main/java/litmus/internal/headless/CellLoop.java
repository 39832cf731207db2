package litmus.internal.headless;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.internal.journal.Journal;
import litmus.internal.notebook.Notebook;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.result.FailureKind;
import litmus.internal.result.LineRange;
import litmus.internal.session.Session;
import litmus.internal.setup.SessionCells;
import litmus.result.Failure;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/** Evaluates a notebook's cells in one session, and collects the results. */
final class CellLoop {
    /** The magics that end a chapter, after which the tests declared so far can no longer run. */
    private static final Pattern CHAPTER = Pattern.compile("(?im)^\\s*(%scope|[%/]reset)\\b");

    private final Session session;
    private final RecordingFrontend frontend;
    private final PostponedTests postponed;
    private final List<TestInfo> declared = new ArrayList<>();
    /** The entries of failed cells, by how many tests had a verdict at the time. */
    private final NavigableMap<Integer, List<TestResult>> failedCells = new TreeMap<>();

    CellLoop(Session session, RecordingFrontend frontend, PostponedTests postponed) {
        this.session = session;
        this.frontend = frontend;
        this.postponed = postponed;
    }

    /** The last verdicts, in the order in which the tests first ran, with the entries of failed cells among them. */
    List<TestResult> run(Notebook notebook) {
        for (NotebookCell cell :
                notebook.cells().stream().filter(NotebookCell::runs).toList()) {
            evaluate(cell);
        }
        postponed.run(session);
        session.awaitThreads();
        declared.addAll(session.tests());
        List<TestResult> results = new ArrayList<>(session.results());
        int verdicts = results.size();
        failedCells.descendingMap().forEach((earlier, entries) -> results.addAll(Math.min(earlier, verdicts), entries));

        results.addAll(unfinishedDefinitions(notebook));
        addRemarks(results);
        return results;
    }

    /** A report shows no cell's output, so the remarks on doubtful code go with the first failure, which they may explain. */
    private void addRemarks(List<TestResult> results) {
        List<String> remarks = session.remarks();
        for (int at = 0; at < results.size() && !remarks.isEmpty(); at++) {
            TestResult red = results.get(at);
            if (red.status().isRed() && !red.failures().isEmpty()) {
                List<Failure> failures = new ArrayList<>(red.failures());
                Failure last = failures.remove(failures.size() - 1);
                failures.add(last.withNotes(
                        Stream.concat(last.notes().stream(), remarks.stream()).toList()));
                results.set(
                        at,
                        new TestResult(
                                red.test(),
                                red.status(),
                                red.reason(),
                                failures,
                                red.sections(),
                                red.checks(),
                                red.hints(),
                                red.output(),
                                red.seconds()));
                return;
            }
        }
    }

    /** An error for each definition that still lacks a name at a reset or at the end. javac would reject it, even if no test uses it. */
    private List<TestResult> unfinishedDefinitions(Notebook notebook) {
        List<LineRange> excused = notebook.cells().stream()
                .filter(NotebookCell::mayFail)
                .map(cell ->
                        new LineRange(cell.start(), (int) cell.source().lines().count()))
                .toList();
        return Stream.concat(
                        ((Journal.Owner) session).definitionsBeforeResets().stream(), session.definitions().stream())
                .filter(definition -> !definition.lacks().isEmpty()
                        && excused.stream().noneMatch(lines -> lines.contains(definition.location())))
                .map(definition -> TestResult.error(
                        new TestInfo("the definition of " + definition.name(), Tags.NONE, definition.location()),
                        List.of(FailureKind.COMPILE
                                .failure(definition.needs() + ", which the file never defines.", definition.location())
                                .withNotes(definition.slips()))))
                .toList();
    }

    /** Every test that the session held at the end, or before a reset. */
    List<TestInfo> declared() {
        return List.copyOf(declared);
    }

    private void evaluate(NotebookCell cell) {
        List<TestInfo> before = List.of();
        if (CHAPTER.matcher(cell.source()).find()) {
            postponed.run(session);
            before = session.tests();
        }
        CellTranscript run = frontend.begin(cell);
        run.end(session.evaluate(SessionCells.of(cell)));
        if (!before.isEmpty() && Collections.disjoint(new HashSet<>(session.tests()), before)) {
            declared.addAll(before);
        }
        run.failure()
                .ifPresent(entry -> failedCells
                        .computeIfAbsent(session.results().size(), key -> new ArrayList<>())
                        .add(entry));
    }
}
