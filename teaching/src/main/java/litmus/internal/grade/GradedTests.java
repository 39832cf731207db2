package litmus.internal.grade;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import litmus.internal.assignment.Handout;
import litmus.internal.assignment.MarkedCell;
import litmus.internal.assignment.Master;
import litmus.internal.assignment.Region;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.notebook.UnreadableFile;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/** What grading will make of a master, as far as an ordinary run of it tells. */
public final class GradedTests {
    private final Master master;
    private final MasterTests masterTests;
    private final List<Graded> graded = new ArrayList<>();
    private final List<TestInfo> leftToStudents = new ArrayList<>();

    /** {@code cell} is the index of the master's cell, or -1 for a test in another file. */
    private record Graded(int cell, String name, BigDecimal points, boolean isByMutants) {}

    /** Refuses a master that grading would refuse for its text. */
    public GradedTests(Master master, List<TestResult> results) throws UnreadableFile {
        this.master = master;
        masterTests = MasterTests.withHidden(master);
        for (TestResult result : results) {
            TestInfo test = result.test();
            Optional<NotebookCell> cell = master.cellAt(test.location()).map(MarkedCell::cell);
            int index = cell.map(NotebookCell::index).orElse(-1);
            if (cell.isEmpty() || isInGradingStep(cell.get(), test.location())) {
                graded.add(new Graded(index, test.name(), masterTests.pointsOf(index, test), false));
            } else if (test.tags().mutated().isPresent()) {
                graded.add(new Graded(index, test.name(), masterTests.pointsOf(index, test), true));
            } else {
                leftToStudents.add(test);
            }
        }
        masterTests.scoredCells().forEach((index, scored) -> {
            if (scored.hasClosingTest()) {
                graded.add(new Graded(index, scored.title(), scored.points(), false));
            }
        });
    }

    public int count() {
        return graded.size();
    }

    public BigDecimal points() {
        return graded.stream().map(Graded::points).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    /** Whether the test of this name, from the cell with this index, earns what its tags say by passing. */
    public boolean countsAsTagged(int cell, TestInfo test) {
        return graded.stream()
                .anyMatch(each -> !each.isByMutants()
                        && each.cell() == cell
                        && each.name().equals(test.name())
                        && each.points().doubleValue() == test.tags().points());
    }

    /** The tests that hold a solution, and so are not graded. */
    public List<TestInfo> leftToStudents() {
        return List.copyOf(leftToStudents);
    }

    /** The points of each question that the teacher marks. */
    public List<BigDecimal> markedByHand() {
        return WrittenQuestion.of(master, new Rubric(List.of())).stream()
                .map(WrittenQuestion::points)
                .filter(points -> points.signum() > 0)
                .toList();
    }

    /** The names of the visible tests and graded cells that earn points in the untouched handout. */
    public List<String> passingIn(Handout handout) {
        List<String> names = new ArrayList<>();
        Set<Integer> redCells = new HashSet<>();
        for (TestResult result : handout.results()) {
            int cell = handout.cellOf(result.test());
            if (result.status().isRed()) {
                redCells.add(cell);
            } else if (result.status() == Status.PASSED
                    && result.test().tags().mutated().isEmpty()
                    && masterTests.pointsOf(cell, result.test()).signum() > 0) {
                names.add(result.name());
            }
        }
        new TreeMap<>(masterTests.scoredCells()).forEach((index, scored) -> {
            if (scored.hasClosingTest()
                    && scored.points().signum() > 0
                    && !redCells.contains(index)
                    && !scored.cell().marked().has(Region.Kind.HIDDEN_TESTS)) {
                names.add(scored.title());
            }
        });
        return names;
    }

    /** A step keeps the lines of its cell, with blank ones for what it leaves out. */
    private boolean isInGradingStep(NotebookCell cell, Location place) {
        int line = place.line() - cell.start().line() + 1;
        return masterTests.steps().stream()
                .filter(step ->
                        step.origin() == cell.index() && step.cell().start().line() <= line)
                .flatMap(step -> step.cell()
                        .text()
                        .lines()
                        .skip(line - step.cell().start().line())
                        .limit(1))
                .anyMatch(text -> !text.isBlank());
    }
}
