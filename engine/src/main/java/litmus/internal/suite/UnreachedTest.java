package litmus.internal.suite;

import java.util.List;
import litmus.internal.compile.Usage;
import litmus.internal.result.FailureKind;
import litmus.internal.session.HostTest;
import litmus.result.Location;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;

/**
 * Stands for a test whose cell failed before reaching it, so that the test has a red row and does not vanish.
 *
 * @param cellUsage every definition that its cell names, a change to any of which may mend that
 */
record UnreachedTest(TestInfo info, CellError error, Usage cellUsage) implements HostTest {
    @Override
    public TestResult run() {
        String message = "Its cell failed before it could run: " + error.lines().get(0);
        Location at = error.location().equals(Location.UNKNOWN) ? info.location() : error.location();
        return TestResult.error(info, List.of(FailureKind.NOT_REACHED.failure(message, at)));
    }
}
