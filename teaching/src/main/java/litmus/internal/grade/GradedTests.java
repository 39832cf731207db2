package litmus.internal.grade;

import java.util.List;
import litmus.internal.assignment.Master;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.notebook.UnreadableFile;
import litmus.result.Location;
import litmus.result.TestResult;

/** Tells which tests of an ordinary run of a master are graded. A test that holds a solution is the student's own, and is not. */
public final class GradedTests {
    private GradedTests() {}

    /** Refuses a master that grading would refuse for its text. */
    public static List<TestResult> graded(Master master, List<TestResult> results) throws UnreadableFile {
        MasterTests masterTests = MasterTests.withHidden(master);
        return results.stream()
                .filter(result -> master.notebook().cells().stream()
                        .filter(cell -> contains(cell, result.test().location()))
                        .allMatch(cell ->
                                isInGradingStep(masterTests, cell, result.test().location())))
                .toList();
    }

    private static boolean contains(NotebookCell cell, Location place) {
        int line = place.line() - cell.start().line();
        return cell.runs()
                && place.sourceName().equals(cell.start().sourceName())
                && line >= 0
                && line < cell.source().lines().count();
    }

    /** A step keeps the lines of its cell, with blank ones for what it leaves out. */
    private static boolean isInGradingStep(MasterTests masterTests, NotebookCell cell, Location place) {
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
