package litmus.internal.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import litmus.internal.session.Cell;
import litmus.internal.session.Page;
import litmus.internal.session.TestQuery;
import litmus.internal.source.GradedList;
import litmus.internal.suite.ResultComparison;
import litmus.internal.suite.TestEntry;
import litmus.internal.suite.TestSuite;
import litmus.result.Row;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import org.jspecify.annotations.Nullable;

/** The table under one cell, which follows its tests as they run again, are replaced or go. */
final class CellTable {
    final String id;
    final Cell cell;
    final List<TestQuery> queries;
    private final List<Line> first;
    /** Whether its rows were in the notebook's order, and so stay in it. */
    private final boolean followsNotebook;

    private List<Line> lines;
    private Page.TableContent content;

    /** A row and its test. One that has none, as when a file of commands is malformed, never changes. */
    record Line(Row row, @Nullable TestEntry test, long position, boolean isUnrun) {
        static Line of(TestEntry test, Row.Change change) {
            return new Line(
                    new Row(test.result().orElseThrow(), change),
                    test,
                    test.step().position(),
                    false);
        }
    }

    CellTable(String id, Cell cell, List<Line> lines, List<TestQuery> queries) {
        this.id = id;
        this.cell = cell;
        this.queries = List.copyOf(queries);
        this.first = List.copyOf(lines);
        this.lines = first;
        this.followsNotebook = !queries.isEmpty() && isInOrder(lines);
        this.content = contentOf(first, false);
    }

    static boolean isInOrder(List<Line> lines) {
        return IntStream.range(1, lines.size())
                .allMatch(at -> lines.get(at - 1).position() <= lines.get(at).position());
    }

    List<Line> lines() {
        return lines;
    }

    Page.TableContent content() {
        return content;
    }

    boolean selects(TestInfo test) {
        return queries.stream().anyMatch(query -> query.selection().test(test));
    }

    /** The names of the tests that it was first shown with. */
    Stream<String> names() {
        return first.stream().map(line -> line.row().result().name());
    }

    /**
     * Brings the rows up to date, and says whether they now read differently.
     *
     * @param newcomers the lines that it has besides those of its first tests
     */
    boolean update(TestSuite suite, List<Line> newcomers) {
        Set<TestEntry> shown = first.stream()
                .map(Line::test)
                .filter(test -> test != null && suite.holds(test))
                .collect(Collectors.toCollection(HashSet::new));
        List<Line> now = new ArrayList<>();
        for (Line line : first) {
            if (line.test() != null) {
                (suite.holds(line.test()) ? Optional.of(line.test()) : successor(line.test(), suite, shown))
                        .ifPresent(test -> now.add(Line.of(test, Row.Change.NONE)));
            } else if (!line.isUnrun()) {
                now.add(line);
            }
        }
        newcomers.stream()
                .filter(line -> line.test() == null || shown.add(line.test()))
                .forEach(now::add);
        if (followsNotebook) {
            now.sort(Comparator.comparingLong(Line::position));
        }
        return become(now);
    }

    /** Makes each row say that it is from before a reset. */
    void markOld() {
        become(lines.stream()
                .map(line -> new Line(
                        new Row(
                                TestResult.notRun(
                                        line.row().result().test(),
                                        Status.STALE,
                                        "this table is old: the session has been reset since"),
                                Row.Change.NONE),
                        null,
                        0,
                        false))
                .toList());
    }

    private boolean become(List<Line> now) {
        boolean isNew = !readAlike(now, lines);
        lines = now;
        if (isNew) {
            // Back at its first results it reads as it did, so that a saved notebook shows no change.
            content = readAlike(now, first) ? contentOf(first, false) : contentOf(now, true);
        }
        return isNew;
    }

    /** The test that a new run of its cell has declared in its place, or that has come to another cell under its name. */
    private static Optional<TestEntry> successor(TestEntry gone, TestSuite suite, Set<TestEntry> shown) {
        List<TestEntry> named = suite.testsNamed(gone.info().name()).stream()
                .filter(test -> test.result().isPresent() && !shown.contains(test))
                .toList();
        return named.stream()
                .filter(test -> named.size() == 1 || test.cellId().equals(gone.cellId()))
                .findFirst()
                .filter(shown::add);
    }

    private static boolean readAlike(List<Line> one, List<Line> other) {
        return one.size() == other.size()
                && IntStream.range(0, one.size())
                        .allMatch(at -> ResultComparison.readAlike(
                                one.get(at).row().result(), other.get(at).row().result()));
    }

    /** In a handout, the tests that their cells list as graded. Elsewhere, all but those tagged {@code [.]}. */
    private static Stream<TestResult> graded(List<Line> shown) {
        boolean isHandout = shown.stream()
                .flatMap(line -> Stream.ofNullable(line.test()))
                .map(test -> test.step().cell().text())
                .distinct()
                .anyMatch(GradedList::isIn);
        return shown.stream()
                .filter(line -> !isHandout
                        || line.test() == null
                        || GradedList.names(
                                line.test().step().cell().text(),
                                line.test().info().name()))
                .map(line -> line.row().result())
                .filter(result -> !result.test().tags().hidden());
    }

    private Page.TableContent contentOf(List<Line> shown, boolean isUpdated) {
        List<Row> rows = shown.stream().map(Line::row).toList();
        List<Map<String, String>> headings = queries.stream()
                .flatMap(query -> query.heading().stream()
                        .map(heading -> heading.apply(graded(shown)
                                .filter(result -> query.selection().test(result.test()))
                                .toList())))
                .toList();
        return new Page.TableContent(cell.start(), rows, headings, isUpdated);
    }
}
