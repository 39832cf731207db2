package litmus.internal.engine;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import litmus.internal.definition.CellRunId;
import litmus.internal.suite.CellTests;
import litmus.internal.suite.ResultTracker;
import litmus.internal.suite.TestEntry;
import litmus.result.Row;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;
import litmus.session.Event;

/** Shows each cell's table, keeps earlier cells' tables up to date, and decides whether red tests fail the cell. */
final class ResultTables {
    private static final int NAMED_IN_ERROR = 3;

    private final Consumer<Event> frontend;
    /** Tells this session's displays from those of an earlier one that the front end still has. */
    private final String prefix = "litmus-" + Long.toString(System.nanoTime(), Character.MAX_RADIX) + "-";

    private final Map<String, Kept> byCellId = new HashMap<>();
    /** Also the tables of cells that have no tests of their own, which are not kept up to date. */
    private final Map<String, Kept> shownByCellId = new LinkedHashMap<>();

    private final Map<TestEntry, Set<String>> cellsShowing = new HashMap<>();

    /** What a cell showed. */
    record Shown(boolean hasRows, Optional<CellError> error) {}

    private record Kept(String id, List<TestEntry> tests) {}

    ResultTables(Consumer<Event> frontend) {
        this.frontend = frontend;
    }

    String idFor(int serial) {
        return prefix + serial;
    }

    void forget(String cellId) {
        shownByCellId.remove(cellId);
        Kept table = byCellId.remove(cellId);
        for (TestEntry test : table == null ? List.<TestEntry>of() : table.tests()) {
            cellsShowing.computeIfPresent(test, (key, cells) -> cells.remove(cellId) && cells.isEmpty() ? null : cells);
        }
    }

    /** For a cell that has been run on another's behalf, and whose table stays where it is. */
    void replaceTests(String cellId, List<TestEntry> tests) {
        Kept table = byCellId.get(cellId);
        if (table != null) {
            forget(cellId);
            keep(cellId, new Kept(table.id(), tests));
            shownByCellId.put(cellId, new Kept(table.id(), tests));
        }
    }

    /** Makes every table of a notebook's cells say that its verdicts are from before a reset. */
    void markOld() {
        for (Kept table : shownByCellId.values()) {
            List<TestResult> old = table.tests().stream()
                    .map(test -> TestResult.notRun(
                            test.info(), Status.STALE, "this table is old: the session has been reset since"))
                    .toList();
            frontend.accept(new Event.Table(table.id(), Row.unmarked(old), true));
        }
        shownByCellId.clear();
        byCellId.clear();
        cellsShowing.clear();
    }

    private void keep(String cellId, Kept table) {
        byCellId.put(cellId, table);
        table.tests()
                .forEach(test -> cellsShowing
                        .computeIfAbsent(test, key -> new HashSet<>(2))
                        .add(cellId));
    }

    /** {@code asked} are the results that a magic put in the table; they count as the cell's own. */
    Shown show(ResultTracker verdicts, CellTests own, CellRunId origin, List<TestResult> asked) {
        Map<TestEntry, Row.Change> changed = verdicts.take();
        IdentityHashMap<TestInfo, TestEntry> entries = new IdentityHashMap<>();
        changed.keySet().forEach(test -> entries.put(test.info(), test));
        Set<TestEntry> tests = new LinkedHashSet<>();
        List<Row> rows = new ArrayList<>();
        own.tests().stream().filter(changed::containsKey).forEach(test -> add(test, Row.Change.NONE, tests, rows));
        for (TestResult result : asked) {
            TestEntry test = entries.get(result.test());
            if (test == null) {
                rows.add(new Row(result, Row.Change.NONE));
            } else {
                add(test, Row.Change.NONE, tests, rows);
            }
        }
        int ownRows = rows.size();
        changed.entrySet().stream()
                .filter(entry -> !verdicts.wasAskedFor(entry.getKey()))
                .sorted(Comparator.comparingLong(entry -> entry.getKey().order()))
                .forEach(entry -> add(entry.getKey(), entry.getValue(), tests, rows));
        origin.cellId().ifPresent(this::forget);
        update(changed.keySet());
        if (!rows.isEmpty() || verdicts.showedProgress()) {
            frontend.accept(new Event.Table(idFor(origin.serial()), List.copyOf(rows), false));
        }
        if (!tests.isEmpty()) {
            origin.cellId()
                    .ifPresent(id -> shownByCellId.put(id, new Kept(idFor(origin.serial()), List.copyOf(tests))));
        }
        if (!own.tests().isEmpty()) {
            origin.cellId().ifPresent(id -> keep(id, new Kept(idFor(origin.serial()), List.copyOf(tests))));
        }
        return new Shown(!rows.isEmpty(), error(rows, ownRows));
    }

    private static void add(TestEntry test, Row.Change change, Set<TestEntry> tests, List<Row> rows) {
        if (tests.add(test)) {
            rows.add(new Row(test.result().orElseThrow(), change));
        }
    }

    private void update(Set<TestEntry> changed) {
        Set<String> cells = new LinkedHashSet<>();
        changed.forEach(test -> cells.addAll(cellsShowing.getOrDefault(test, Set.of())));
        for (String cellId : cells) {
            Kept table = Objects.requireNonNull(byCellId.get(cellId));
            List<TestResult> results = table.tests().stream()
                    .flatMap(test -> test.result().stream())
                    .toList();
            frontend.accept(new Event.Table(table.id(), Row.unmarked(results), true));
        }
    }

    private static Optional<CellError> error(List<Row> rows, int ownRows) {
        List<TestResult> red = new ArrayList<>();
        for (int at = 0; at < rows.size(); at++) {
            Row row = rows.get(at);
            if (at < ownRows ? row.result().status().isRed() : row.change() == Row.Change.BROKEN) {
                red.add(row.result());
            }
        }
        if (red.isEmpty()) {
            return Optional.empty();
        }
        String names = red.stream()
                .limit(NAMED_IN_ERROR)
                .map(result -> result.name().replaceAll("\\p{Cntrl}+", " "))
                .collect(joining(", "));
        String message = "when this cell ran, " + (red.size() == 1 ? "1 test" : red.size() + " tests")
                + " did not pass: " + names + (red.size() > NAMED_IN_ERROR ? ", …" : "");
        return Optional.of(new CellError(
                CellError.Kind.RED_TESTS,
                "TestsFailed",
                message,
                red.get(0).test().location(),
                List.of()));
    }
}
