package litmus.internal.grade;

import static java.util.stream.Collectors.toSet;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import litmus.internal.assignment.Master;
import litmus.internal.assignment.Region;
import litmus.internal.html.Points;
import litmus.internal.reporter.UniqueNames;
import litmus.result.Status;

/** The tests that are graded, with their points, in the order in which a run of the master itself declared them. */
record Rubric(List<Item> items) {
    /** {@code title} is the test's name, made unique. */
    record Item(TestKey key, String title, boolean isHidden, BigDecimal points) {}

    static Rubric of(Collection<TestKey> keys, Master master, MasterTests visible) {
        Set<Integer> shownCells =
                visible.steps().stream().map(GradingStep::origin).collect(toSet());
        UniqueNames titles = new UniqueNames();
        GradesCsv.HEADINGS.forEach(titles::of);
        List<Item> items = new ArrayList<>();
        for (TestKey key : keys) {
            int line = key.test().location().line() - 1;
            boolean isHidden = !shownCells.contains(key.origin())
                    || master.cells().get(key.origin()).touches(Region.Kind.HIDDEN_TESTS, line, line);
            items.add(
                    new Item(key, titles.of(key.test().name()), isHidden, visible.pointsOf(key.origin(), key.test())));
        }
        return new Rubric(List.copyOf(items));
    }

    BigDecimal maximum() {
        return items.stream().map(Item::points).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    BigDecimal earned(Marks marks, int item) {
        return marks.verdicts().get(item).status() == Status.PASSED
                ? items.get(item).points()
                : BigDecimal.ZERO;
    }

    Points points(Marks marks) {
        BigDecimal score = IntStream.range(0, items.size())
                .mapToObj(item -> earned(marks, item))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        return new Points(score, maximum());
    }
}
