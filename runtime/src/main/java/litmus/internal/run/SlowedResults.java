package litmus.internal.run;

import java.util.regex.Pattern;
import litmus.internal.result.FailureKind;
import litmus.internal.step.Steps;
import litmus.result.Status;
import litmus.result.TestResult;

/** A time-out is no verdict while step probes slow the code, or the debugger may stop it. */
final class SlowedResults {
    /** As the JDK, JUnit and others name their exceptions, and as {@code assertTimeout} words its failure. */
    private static final Pattern OF_OTHERS =
            Pattern.compile("(Timeout|TimedOut)Exception|execution (exceeded timeout|timed out)");

    private SlowedResults() {}

    static TestResult stale(TestResult timedOut) {
        return timedOut.withVerdict(
                Status.STALE, "it timed out while a trace or the debugger slowed it: run %tests without them");
    }

    /** For a limit that is not the test's own: that of a library, which keeps running, or of another test of its JUnit class. */
    static TestResult staleIfOthersTimedOut(TestResult result) {
        return Steps.haveListeners()
                        && result.status().isRed()
                        && result.failures().stream()
                                .anyMatch(failure -> failure.type().equals(FailureKind.TIMEOUT.type())
                                        || OF_OTHERS
                                                .matcher(failure.type() + " " + failure.message())
                                                .find())
                ? stale(result)
                : result;
    }
}
