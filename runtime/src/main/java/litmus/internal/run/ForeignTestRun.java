package litmus.internal.run;

import java.util.Optional;
import litmus.internal.result.FailureKind;
import litmus.internal.stop.ControlSignal;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/** A JUnit test that runs inside a Litmus test, on the same thread. Its checks and output are recorded separately. */
public final class ForeignTestRun {
    private final TestRun enclosing = RunningTests.require("A JUnit test");
    private final TestRun run = new TestRun(
            new TestInfo(enclosing.test().name(), Tags.NONE, enclosing.test().location()),
            enclosing.ownCells(),
            late -> enclosing.fail(() -> late));

    private ForeignTestRun() {}

    public static ForeignTestRun begin() {
        ForeignTestRun foreign = new ForeignTestRun();
        RunningTests.assignThreadTo(foreign.run);
        return foreign;
    }

    /** The result of a test that only adopts the outcomes of others, and so needs no thread or time limit of its own. */
    public static TestResult of(TestInfo test, Runnable adopting, double seconds) {
        TestRun run = new TestRun(test, TestsOwnCells.ANY, late -> {});
        RunningTests.assignThreadTo(run);
        try {
            adopting.run();
        } catch (Misuse notRun) {
            run.failWith(notRun);
        }
        return SlowedResults.staleIfOthersTimedOut(run.finish(seconds));
    }

    public static TestResult skipped(String reason) {
        return TestResult.notRun(RunningTests.require("A JUnit test").test(), Status.SKIPPED, reason);
    }

    /** Ends the JUnit test, and assigns the thread to the enclosing test again. */
    public TestResult end(Optional<Throwable> thrown) {
        RunningTests.assignThreadTo(enclosing);
        if (thrown.orElse(null) instanceof ControlSignal && !run.isAborted()) {
            run.failHard(FailureKind.TIMEOUT.failure(
                    "It was stopped, with the rest of its class, before it ended.", Location.UNKNOWN));
        } else {
            thrown.ifPresent(run::failWith);
        }
        if (run.nextPass()) {
            run.failWith(new Misuse("JUnit runs a method once, so SECTION and GENERATE need a TEST_CASE."));
        }
        return run.finish(0);
    }
}
