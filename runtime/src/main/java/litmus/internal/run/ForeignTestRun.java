package litmus.internal.run;

import java.util.Optional;
import litmus.internal.result.FailureKind;
import litmus.internal.stop.ControlSignal;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/** A test that another framework runs on the thread of one of ours. It keeps its own checks and output. */
public final class ForeignTestRun {
    private final TestRun host = RunningTests.require("A JUnit test");
    private final TestRun run = new TestRun(
            new TestInfo(host.test().name(), Tags.NONE, host.test().location()),
            host.ownText(),
            late -> host.fail(() -> late));

    private ForeignTestRun() {}

    public static ForeignTestRun begin() {
        ForeignTestRun guest = new ForeignTestRun();
        RunningTests.workFor(guest.run);
        return guest;
    }

    public static TestResult skipped(String reason) {
        return TestResult.notRun(RunningTests.require("A JUnit test").test(), Status.SKIPPED, reason);
    }

    /** Gives the thread back to its own test. */
    public TestResult end(Optional<Throwable> thrown) {
        RunningTests.workFor(host);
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
