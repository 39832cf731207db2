package litmus.internal.grade;

import static java.util.stream.Collectors.toSet;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import litmus.internal.assignment.Master;
import litmus.internal.assignment.Region;
import litmus.internal.html.Points;
import litmus.internal.reporter.UniqueNames;
import litmus.result.Location;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/** The tests that are graded, with their points, in the order in which a run of the master itself declared them. */
record Rubric(List<Item> items) {
    /** A third as a {@code double} is a little less than a third, and must still earn 1 of 3 points. */
    private static final MathContext WITHOUT_BINARY_ERROR = new MathContext(12);

    /** {@code title} is the test's name, made unique. */
    record Item(TestKey key, String title, boolean isHidden, BigDecimal points) {
        /** The result under the title and the points that a student sees. */
        TestResult label(TestResult result) {
            String weight =
                    "[" + Points.plain(points) + (points.compareTo(BigDecimal.ONE) == 0 ? " point]" : " points]");
            Tags tags = Tags.parse(weight + (isHidden ? "[hidden]" : ""));
            return result.withTest(new TestInfo(
                    title, tags, isHidden ? Location.UNKNOWN : result.test().location()));
        }
    }

    static Rubric of(Collection<TestKey> keys, Master master, MasterTests visible) {
        Set<Integer> shownCells =
                visible.steps().stream().map(GradingStep::origin).collect(toSet());
        UniqueNames titles = new UniqueNames();
        GradesCsv.HEADINGS.forEach(titles::of);
        List<Item> items = new ArrayList<>();
        for (TestKey key : keys) {
            int line = key.test().location().line() - 1;
            // A test that students write is no step of the master's, but the handout shows it.
            boolean isShown = shownCells.contains(key.origin())
                    || key.test().tags().mutated().isPresent();
            boolean isHidden =
                    !isShown || master.cells().get(key.origin()).touches(Region.Kind.HIDDEN_TESTS, line, line);
            items.add(
                    new Item(key, titles.of(key.test().name()), isHidden, visible.pointsOf(key.origin(), key.test())));
        }
        return new Rubric(List.copyOf(items));
    }

    /** Only the first of the items. */
    Rubric first(int count) {
        return new Rubric(items.subList(0, count));
    }

    BigDecimal maximum() {
        return items.stream().map(Item::points).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    BigDecimal earned(Marks marks, int item) {
        double share = marks.verdicts().get(item).share();
        BigDecimal points = items.get(item).points();
        return share == 1
                ? points
                : points.multiply(BigDecimal.valueOf(share))
                        .round(WITHOUT_BINARY_ERROR)
                        .setScale(2, RoundingMode.DOWN)
                        .stripTrailingZeros();
    }

    Points points(Marks marks) {
        BigDecimal score = IntStream.range(0, items.size())
                .mapToObj(item -> earned(marks, item))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        return new Points(score, maximum());
    }
}
