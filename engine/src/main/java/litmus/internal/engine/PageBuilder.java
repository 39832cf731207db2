package litmus.internal.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import litmus.internal.compile.StateUse;
import litmus.internal.document.Audit;
import litmus.internal.document.CheckMarks;
import litmus.internal.document.CoverageMarks;
import litmus.internal.document.KnownCells;
import litmus.internal.document.UnrunTests;
import litmus.internal.session.Doubt;
import litmus.internal.session.Page;
import litmus.internal.suite.TestEntry;
import litmus.internal.suite.TestSuite;
import litmus.result.Status;
import litmus.result.Summary;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/** Puts the tables, the doubts about their rows and the marks of checks together as a {@link Page}. */
record PageBuilder(KnownCells cells, Audit audit, ResultTables tables, TestSuite suite, SessionCoverage coverage) {

    /** {@code selection} gives the tests that run when their cell does. */
    Page build(UnrunTests unrun, Predicate<TestInfo> selection) {
        CheckMarks marks = new CheckMarks(cells);
        List<TestResult> current = new ArrayList<>();
        List<TestEntry> held = new ArrayList<>();
        Set<TestInfo> oldTests = new HashSet<>();
        int old = (int) unrun.all(suite).stream()
                .filter(test -> selection.test(test.result().test()))
                .count();
        for (TestEntry test : suite.tests()) {
            if (test.result().isPresent() && test.cellId().filter(cells::holds).isPresent()) {
                boolean isOld = test.result().get().status() == Status.STALE
                        || audit.of(test).filter(doubt -> !doubt.isAhead()).isPresent();
                marks.add(test, isOld);
                held.add(test);
                if (isOld) {
                    old++;
                    oldTests.add(test.info());
                } else {
                    current.add(test.result().get());
                }
            }
        }
        Map<String, List<Page.CoverageMark>> covered = coverage.ofCells(held)
                .map(report -> CoverageMarks.of(report, oldTests, cells))
                .orElse(Map.of());
        Map<String, Page.CellView> views = new HashMap<>();
        for (String id : StateUse.union(cells.ranIds(), tables.retiredCellIds())) {
            if (cells.holds(id)) {
                views.put(
                        id,
                        new Page.CellView(
                                cells.lastRunOf(id)
                                        .map(cell -> cell.start().cell())
                                        .orElse(0),
                                tables.of(id).map(table -> viewOf(id, table, unrun)),
                                marks.of(id),
                                covered.getOrDefault(id, List.of())));
            }
        }
        return new Page(views, Summary.of(current), old);
    }

    private Page.TableView viewOf(String cellId, CellTable table, UnrunTests unrun) {
        Map<Integer, Doubt> doubts = new HashMap<>();
        List<CellTable.Line> lines = table.lines();
        for (int at = 0; at < lines.size(); at++) {
            TestEntry test = lines.get(at).test();
            Optional<Doubt> doubt =
                    audit.ofOutput(cellId).or(() -> Optional.ofNullable(test).flatMap(audit::of));
            if (doubt.isPresent()) {
                doubts.put(at, doubt.get());
            }
        }
        return new Page.TableView(
                table.content(), doubts, table.queries.isEmpty() ? "" : missingFrom(cellId, table, unrun));
    }

    private String missingFrom(String cellId, CellTable table, UnrunTests unrun) {
        long shown = table.lines().stream().filter(CellTable.Line::isUnrun).count();
        long missing = unrun.above(cellId, suite).stream()
                        .filter(test -> table.selects(test.result().test()))
                        .count()
                - shown;
        return missing <= 0
                ? ""
                : missing == 1
                        ? "A test above has not been run, and has no row yet."
                        : missing + " tests above have not been run, and have no rows yet.";
    }
}
