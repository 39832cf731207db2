package litmus.internal.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import litmus.internal.engine.CellTable.Line;
import litmus.internal.session.Cell;
import litmus.internal.session.TestQuery;
import litmus.internal.suite.CellTests;
import litmus.internal.suite.ResultTracker;
import litmus.internal.suite.TestEntry;
import litmus.internal.suite.TestSuite;
import litmus.result.Row;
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

    private final Map<String, CellTable> byCellId = new HashMap<>();
    private final Map<String, Set<CellTable>> byTestName = new HashMap<>();
    private final Set<CellTable> withQueries = new LinkedHashSet<>();
    /** The tables from before a reset, which no longer change. */
    private final Map<String, CellTable> retired = new HashMap<>();

    private final DocumentFollower document;

    /** What the magics of a cell have put in its table. The results count as the cell's own. */
    record Asked(List<TestResult> results, List<TestQuery> queries) {}

    ResultTables(Consumer<Event> frontend, DocumentFollower document) {
        this.frontend = frontend;
        this.document = document;
    }

    String idFor(int serial) {
        return prefix + serial;
    }

    Optional<CellTable> of(String cellId) {
        return Optional.ofNullable(byCellId.getOrDefault(cellId, retired.get(cellId)));
    }

    /** Whether any table can be changed in place, which takes a front end that gives its cells ids. */
    boolean hasAny() {
        return !byCellId.isEmpty();
    }

    Set<String> retiredCellIds() {
        return retired.keySet();
    }

    void forget(String cellId) {
        retired.remove(cellId);
        CellTable table = byCellId.remove(cellId);
        if (table != null) {
            withQueries.remove(table);
            table.names()
                    .forEach(name -> byTestName.computeIfPresent(
                            name, (key, tables) -> tables.remove(table) && tables.isEmpty() ? null : tables));
        }
    }

    /** Makes every table of a notebook's cells say that its verdicts are from before a reset. */
    void markOld() {
        for (CellTable table : byCellId.values()) {
            table.markOld();
            sendUpdate(table);
        }
        retired.putAll(byCellId);
        byCellId.clear();
        byTestName.clear();
        withQueries.clear();
    }

    Optional<CellError> show(TestSuite suite, CellTests own, Cell cell, String id, Asked asked) {
        ResultTracker verdicts = suite.verdicts();
        Map<TestEntry, Row.Change> changed = verdicts.take();
        Set<TestEntry> tests = new HashSet<>();
        List<Line> lines = new ArrayList<>();
        own.tests().stream()
                .filter(test -> changed.containsKey(test) && tests.add(test))
                .forEach(test -> lines.add(Line.of(test, Row.Change.NONE)));
        if (!asked.results().isEmpty()) {
            askedLines(suite, cell, asked).stream()
                    .filter(line -> line.test() == null || tests.add(line.test()))
                    .forEach(lines::add);
        }
        int ownRows = lines.size();
        changed.keySet().stream()
                .filter(test -> !verdicts.wasAskedFor(test) && tests.add(test))
                .sorted(Comparator.comparingLong(test -> test.step().position()))
                .forEach(test -> lines.add(Line.of(test, requireNonNull(changed.get(test)))));
        cell.id().ifPresent(this::forget);
        update(suite, false);
        CellTable table = new CellTable(id, cell, lines, asked.queries());
        if (!lines.isEmpty() || verdicts.showedProgress()) {
            send(table, false);
            cell.id().ifPresent(cellId -> keep(cellId, table));
        }
        return error(table.content().rows(), ownRows);
    }

    /** Brings up to date the tables of the tests that have changed and, if the notebook's order has, those of queries. */
    void update(TestSuite suite, boolean isRearranged) {
        List<TestEntry> changed = suite.takeChanged();
        Set<CellTable> tables = new LinkedHashSet<>(changed.isEmpty() && !isRearranged ? Set.of() : withQueries);
        for (TestEntry test : changed) {
            tables.addAll(byTestName.getOrDefault(test.info().name(), Set.of()));
            test.cellId().map(byCellId::get).ifPresent(tables::add);
        }
        tables.stream()
                .filter(table -> table.update(suite, newcomers(table, suite)))
                .forEach(this::sendUpdate);
    }

    private List<Line> askedLines(TestSuite suite, Cell cell, Asked asked) {
        IdentityHashMap<TestInfo, TestEntry> entries = new IdentityHashMap<>();
        suite.tests().forEach(test -> entries.put(test.info(), test));
        IdentityHashMap<TestInfo, Line> unrun = new IdentityHashMap<>();
        unrunLines(cell).forEach(line -> unrun.put(line.row().result().test(), line));
        List<Line> lines = new ArrayList<>();
        for (TestResult result : asked.results()) {
            TestEntry test = entries.get(result.test());
            lines.add(
                    test != null
                            ? Line.of(test, Row.Change.NONE)
                            : unrun.getOrDefault(
                                    result.test(), new Line(new Row(result, Row.Change.NONE), null, 0, false)));
        }
        if (CellTable.isInOrder(lines.stream().filter(line -> !line.isUnrun()).toList())) {
            lines.sort(Comparator.comparingLong(Line::position));
        }
        return lines;
    }

    /** The cell's own tests, and those above it that its queries select. */
    private List<Line> newcomers(CellTable table, TestSuite suite) {
        String cellId = table.cell.id().orElseThrow();
        Stream<TestEntry> own = suite.testsOf(cellId).stream()
                .filter(test -> !test.info().tags().hidden());
        Stream<TestEntry> selected = table.queries.isEmpty()
                ? Stream.empty()
                : suite.tests().stream()
                        .filter(test ->
                                test.step().position() < document.startOf(cellId) && table.selects(test.info()));
        Stream<Line> unrun = table.queries.isEmpty()
                ? Stream.empty()
                : unrunLines(table.cell)
                        .filter(line -> table.selects(line.row().result().test()));
        return Stream.concat(
                        Stream.concat(own, selected)
                                .filter(test -> test.result().isPresent())
                                .map(test -> Line.of(test, Row.Change.NONE)),
                        unrun)
                .toList();
    }

    private Stream<Line> unrunLines(Cell cell) {
        return document.unrunAbove(cell).stream()
                .map(test ->
                        new Line(new Row(test.result(), Row.Change.NONE), null, document.startOf(test.cellId()), true));
    }

    private void keep(String cellId, CellTable table) {
        byCellId.put(cellId, table);
        table.names()
                .forEach(name -> byTestName
                        .computeIfAbsent(name, key -> new LinkedHashSet<>(2))
                        .add(table));
        if (!table.queries.isEmpty()) {
            withQueries.add(table);
        }
    }

    /** A live page gets its updates by cell id, as a display's id does not outlast a move or a reload. */
    private void sendUpdate(CellTable table) {
        if (!document.isLive()) {
            send(table, true);
        }
    }

    private void send(CellTable table, boolean isUpdate) {
        List<Map<String, String>> headings = table.content().headings();
        for (int at = 0; at < headings.size(); at++) {
            frontend.accept(new Event.Display(table.id + "-heading-" + at, headings.get(at), isUpdate));
        }
        frontend.accept(new Event.Table(table.id, table.content().rows(), isUpdate));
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
