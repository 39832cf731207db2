package litmus.internal.grade;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import litmus.internal.assignment.CellCode;
import litmus.internal.assignment.MarkedCell;
import litmus.internal.assignment.NbgraderRole;
import litmus.internal.assignment.Region;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.result.FailureKind;
import litmus.internal.run.NotWrittenYet;
import litmus.internal.session.MagicCall;
import litmus.internal.source.Tokens;
import litmus.result.Checks;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;

/**
 * One of nbgrader's graded cells, which earns its points as a whole. Unless it is just one test, it runs as the cell that
 * it is and ends in a <em>closing test</em>, which carries the points. An error in the cell, or a red test in it, makes
 * that test red.
 */
record ScoredCell(MasterCell cell, BigDecimal points, boolean hasClosingTest) {
    private static final String TAG = "whole graded cell";
    /** Empty for any other cell, and for one whose tests have points of their own. */
    static Optional<ScoredCell> of(MasterCell cell) throws UnreadableFile {
        MarkedCell marked = cell.marked();
        String arguments = cell.code().magic().map(MagicCall::arguments).orElse("");
        if (marked.role() != NbgraderRole.TESTS
                || marked.has(Region.Kind.SOLUTION)
                || marked.cell().source().contains("[!points=")
                || arguments.contains("--points")) {
            return Optional.empty();
        }
        if (!cell.code().isJava() && !cell.code().hasMagic("%%tspec")) {
            throw marked.errorAt(0, "a graded cell must hold Java or %%tspec. Write commands as command tests.");
        }
        // Hidden tests count here too, so that the cell is scored alike with them and without.
        CellCode whole = CellCode.of(marked.cell().source(), MasterTests.startOf(marked), name -> false);

        boolean isOneTest = whole.isOneTest()
                || (whole.parts().size() == 1
                        && whole.parts().get(0).code().first().matches("TEST_CASE|SCENARIO"));
        return Optional.of(
                new ScoredCell(cell, NbgraderRole.pointsOf(marked.cell()).orElseThrow(), !isOneTest));
    }

    String title() {
        NotebookCell source = cell.marked().cell();
        return NbgraderRole.idOf(source).isEmpty() ? "cell " + source.number() : NbgraderRole.idOf(source);
    }

    BigDecimal pointsOf(TestInfo test) {
        return !hasClosingTest || isClosingTest(test) ? points : BigDecimal.ZERO;
    }

    static boolean isClosingTest(TestInfo test) {
        return test.tags().has(TAG);
    }

    /** The step's text, which starts at this place, followed by the closing test on a line below all of the cell's. */
    String withClosingTest(String text, Location start) {
        int lastLine =
                start.line() + (int) text.chars().filter(each -> each == '\n').count();
        int below = cell.marked().cell().source().split("\n", -1).length + 1;
        return text + "\n".repeat(below - lastLine) + "; TEST_CASE(" + Tokens.quote(title()) + ", \"[" + TAG
                + "]\") { SUCCEED(); }";
    }

    /** A closing test's result in a cell with this error, which is the failure and not just why a test did not run. */
    static TestResult failedWith(TestInfo closing, CellError error) {
        Failure failure;
        if (error.name().equals(NotWrittenYet.class.getName())) {
            failure = Failure.of("TODO", NotWrittenYet.MESSAGE, error.location());
        } else if (error.kind() == CellError.Kind.TIMEOUT) {
            failure = FailureKind.TIMEOUT.failure(error.message(), error.location());
        } else if (error.kind() == CellError.Kind.CHECK) {
            // Its details are the failure as a table shows it, under a line with its place.
            String text = String.join("\n", error.details().stream().skip(1).toList());
            failure = Failure.of("CHECK", text.stripIndent(), error.location());
        } else {
            failure =
                    Failure.of(error.name(), error.message(), error.location()).withTrace(error.details());
        }
        return new TestResult(closing, Status.FAILED, "", List.of(failure), List.of(), Checks.NONE, List.of(), "", 0);
    }

    /** What counts for a closing test, given its own result and those of its cell's other tests. */
    static TestResult verdict(TestResult closing, List<TestResult> others) {
        return closing.status() == Status.PASSED
                        && others.stream().anyMatch(other -> other.status().isRed())
                ? TestResult.notRun(closing.test(), Status.FAILED, "The cell's points need all of its tests to pass.")
                : closing;
    }
}
