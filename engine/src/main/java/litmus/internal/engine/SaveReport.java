package litmus.internal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.internal.build.ProjectBuild;
import litmus.internal.build.ProjectChange;
import litmus.internal.session.Cell;
import litmus.internal.session.Frontend;
import litmus.internal.suite.TestSuite;
import litmus.result.Row;
import litmus.result.Status;
import litmus.result.Summary;
import litmus.session.CellError;
import litmus.session.Event;

/** Shows what comes of a save: in the tables that a notebook has already, or else by printing it. */
final class SaveReport {
    /** A longer table at the prompt leaves out the tests that pass as they did. */
    private static final int PRINTED_ROWS = 20;

    private final Engine engine;
    private final Frontend frontend;
    /** The display under the cell that opened the project, if the front end can change that. */
    private Optional<String> statusId = Optional.empty();

    private int tables;

    SaveReport(Engine engine, Frontend frontend) {
        this.engine = engine;
        this.frontend = frontend;
    }

    void showOpened(ProjectBuild build, Cell cell) {
        String id = "project-" + Long.toHexString(System.nanoTime());
        statusId = cell.id().map(cellId -> id);
        show(new Event.Display(id, Map.of("text/plain", build.summary()), false));
    }

    void forgetOpened() {
        statusId = Optional.empty();
    }

    /** Tells of a change, of the files that do not compile, and of what that did to the session's definitions. */
    void showChange(ProjectChange change, ProjectBuild build, List<String> remarks) {
        List<String> lines =
                new ArrayList<>(build.graph().error().map(CellError::lines).orElse(List.of()));
        lines.addAll(remarks);
        if (statusId.isPresent()) {
            lines.add(0, build.summary());
            show(new Event.Display(statusId.get(), Map.of("text/plain", String.join("\n", lines)), true));
        } else if (isPrinted() || !lines.isEmpty()) {
            lines.add(0, change.describe() + ".");
            show(new Event.Notice(String.join("\n", lines)));
        }
    }

    /** Shows the results that have come since the last call, and says whether there were any. */
    boolean showResults() {
        TestSuite suite = engine.workspace().suite();
        List<Row> rows = suite.verdicts().take().entrySet().stream()
                .map(each -> new Row(each.getKey().result().orElseThrow(), each.getValue()))
                .toList();
        engine.tables().update(suite, false);
        frontend.tablesChanged();
        if (isPrinted() && !rows.isEmpty()) {
            print(rows);
        }
        return !rows.isEmpty();
    }

    void showNothingRan() {
        if (isPrinted()) {
            show(new Event.Notice("No test had to run again."));
        }
    }

    /** Whether results have no table to change. */
    boolean isPrinted() {
        return switch (engine.options().audience()) {
            case PROMPT -> true;
            case NOTEBOOK -> !engine.tables().hasAny() && statusId.isEmpty();
            case HEADLESS -> false;
        };
    }

    private void print(List<Row> rows) {
        List<Row> shown = rows.size() <= PRINTED_ROWS
                ? rows
                : rows.stream()
                        .filter(row -> row.change() == Row.Change.FIXED
                                || (row.result().status().isRed()
                                        && row.result().status() != Status.STALE))
                        .limit(PRINTED_ROWS)
                        .toList();
        if (!shown.isEmpty()) {
            show(new Event.Table(engine.tables().idFor(--tables), shown, false));
        }
        if (shown.size() < rows.size()) {
            show(new Event.Notice((shown.isEmpty() ? "" : "With the rows that are left out: ")
                    + Summary.of(rows.stream().map(Row::result).toList())));
        }
    }

    private void show(Event event) {
        engine.output().show(event);
    }
}
