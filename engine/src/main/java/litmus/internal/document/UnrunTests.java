package litmus.internal.document;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Function;
import litmus.internal.source.GradedList;
import litmus.internal.suite.TestSuite;
import litmus.result.Status;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/** The tests that a notebook holds and its session does not, as their cells have not run with today's text. */
public final class UnrunTests {
    private final KnownCells cells;
    private final Function<List<String>, List<List<TestInfo>>> lister;
    private final Map<CellText, List<TestInfo>> listed = new WeakHashMap<>();

    /** A test with a stale row in place of a verdict. */
    public record Unrun(String cellId, TestResult result) {}

    /** {@code lister} gives the tests of each of some texts, and runs nothing. */
    public UnrunTests(KnownCells cells, Function<List<String>, List<List<TestInfo>>> lister) {
        this.cells = cells;
        this.lister = lister;
    }

    /** The tests that the cell's text has now. */
    public List<TestInfo> inText(String cellId) {
        list(List.of(cellId));
        return listed.getOrDefault(cells.text(cellId), List.of());
    }

    /** Those between the resets around the cell that ran last, in order. */
    public List<Unrun> all(TestSuite suite) {
        return in(cells.stretchOf(cells.lastRun()), suite);
    }

    /** Those that a fresh run would have when it came to this cell. */
    public List<Unrun> above(String cellId, TestSuite suite) {
        return cells.holds(cellId)
                ? in(
                        cells.stretchOf(Optional.of(cellId)).stream()
                                .takeWhile(id -> !id.equals(cellId))
                                .toList(),
                        suite)
                : List.of();
    }

    private List<Unrun> in(List<String> cellIds, TestSuite suite) {
        List<String> pending = cellIds.stream().filter(cells::isPending).toList();
        list(pending);
        List<Unrun> unrun = new ArrayList<>();
        boolean isHandout = !pending.isEmpty() && cellIds.stream().anyMatch(id -> GradedList.isIn(cells.text(id).text));
        for (String id : pending) {
            Set<String> held =
                    suite.testsOf(id).stream().map(test -> test.info().name()).collect(toSet());
            for (TestInfo test : inText(id)) {
                if (!held.contains(test.name())) {
                    boolean isGraded = !isHandout || GradedList.names(cells.text(id).text, test.name());
                    unrun.add(new Unrun(
                            id,
                            TestResult.notRun(
                                    isGraded ? test : withoutPoints(test),
                                    Status.STALE,
                                    "its cell has not been run as it now is: run " + cells.nameOf(id))));
                }
            }
        }
        return unrun;
    }

    private static TestInfo withoutPoints(TestInfo test) {
        return new TestInfo(test.name(), test.tags().plus(Tags.parse("[!points=0]")), test.location());
    }

    private void list(List<String> cellIds) {
        List<CellText> texts = cellIds.stream()
                .map(cells::text)
                .filter(text -> text.hasTests && !listed.containsKey(text))
                .toList();
        if (!texts.isEmpty()) {
            Iterator<List<TestInfo>> tests =
                    lister.apply(texts.stream().map(text -> text.text).toList()).iterator();
            texts.forEach(text -> listed.put(text, tests.next()));
        }
    }
}
