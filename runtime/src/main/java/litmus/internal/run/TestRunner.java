package litmus.internal.run;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import litmus.internal.process.Deadline;
import litmus.internal.result.FailureKind;
import litmus.internal.result.SourceMap;
import litmus.internal.step.Steps;
import litmus.internal.stop.PausableClock;
import litmus.internal.stop.StoppableTask;
import litmus.result.Failure;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.run.TestBody;

/** Runs a test on a {@link TestThread}, within a time limit. */
public final class TestRunner {
    /**
     * A stack large enough for deep recursion in exercises, and small enough for endless recursion to overflow quickly.
     */
    public static final long STACK_BYTES = 16L << 20;

    /** Step probes can double a frame. The thread of plain code lasts, so it must be ready for a cell that is traced. */
    public static final long CELL_STACK_BYTES = 2 * STACK_BYTES;

    /** How often a limit is looked at, while it may be {@linkplain TestClock#shortenTo shortened}. */
    private static final Duration POLL = Duration.ofMillis(20);

    private final TestRun run;
    private final StoppableTask task = new StoppableTask();
    private volatile boolean runsOn;
    private volatile boolean isRecorded;
    private volatile boolean hasReturned;
    private boolean wasStopped;

    /** {@code lateFailures} gets what the test's threads report after its result has been given. */
    public TestRunner(TestInfo test, Consumer<Failure> lateFailures) {
        this(test, TestsOwnCells.ANY, lateFailures);
    }

    public TestRunner(TestInfo test, TestsOwnCells ownCells, Consumer<Failure> lateFailures) {
        this.run = new TestRun(test, ownCells, lateFailures);
    }

    /**
     * Runs every pass through the body. Interrupting the calling thread stops the test, which is then stale.
     *
     * @param timeout used unless a tag gives another; zero means none
     */
    public TestResult run(TestBody body, Duration timeout) {
        try (TestThread own = new TestThread(false)) {
            return run(body, timeout, own);
        }
    }

    /** As {@link #run(TestBody, Duration)}. Another test may follow on the thread only if this one {@link #endedCleanly}. */
    public TestResult run(TestBody body, Duration timeout, TestThread place) {
        StandardStreams.route();
        MemoryReserve.hold();
        long start = PausableClock.OF_CODE.nanoTime();
        Duration limit = run.test().tags().timeout().orElse(timeout);
        run.clock().setLimit(limit);
        Thread thread = place.start(run, () -> task.run(() -> runPasses(body)));
        try {
            boolean wasSlowed = false;
            if (awaitEnd(limit)) {
                if (!isRecorded) {
                    run.failHard(Failure.of(
                            "error",
                            "It ended in an error that could not be described, as when memory has run out.",
                            run.test().location()));
                }
                UnjoinedThreads.awaitThoseOf(task, thread);
            } else {
                wasSlowed = Steps.haveListeners();
                timeOut(run.clock().limitInForce());
            }
            TestResult result = run.finish((PausableClock.OF_CODE.nanoTime() - start) / 1e9);
            return wasSlowed ? SlowedResults.stale(result) : SlowedResults.staleIfOthersTimedOut(result);
        } catch (InterruptedException e) {
            stop();
            run.finish(0);
            return TestResult.notRun(run.test(), Status.STALE, "interrupted before it ended");
        } finally {
            RunningTests.end(run);
            if (runsOn || !task.startedThreads().stream().allMatch(thread::equals)) {
                place.keepGroup();
            }
        }
    }

    /** Has the run note the places of its checks that pass. */
    public void notePassedChecksIn(PassedChecks checks) {
        run.passedChecks = checks;
    }

    /** Whether the test's code could not be stopped. */
    public boolean runsOn() {
        return runsOn;
    }

    /** Whether the body ran to its end, with nothing thrown out of it and no attempt to stop it. */
    public boolean endedCleanly() {
        return hasReturned && !wasStopped;
    }

    private boolean awaitEnd(Duration limit) throws InterruptedException {
        Duration left = limit;
        while (!task.await(Steps.haveListeners() ? POLL : left)) {
            Duration inForce = run.clock().limitInForce();
            left = inForce.isZero() ? inForce : inForce.minus(run.clock().elapsed());
            if (!inForce.isZero() && left.toMillis() <= 0) {
                return false;
            }
        }
        return true;
    }

    private void runPasses(TestBody body) {
        RunningTests.begin(run);
        try {
            do {
                body.run();
                Captures.closeTo(0);
            } while (run.nextPass());
            hasReturned = true;
        } catch (Throwable thrown) {
            MemoryReserve.releaseFor(thrown);
            run.failWith(thrown);
        }
        isRecorded = true;
    }

    private void timeOut(Duration limit) {
        StackTraceElement[] stack = task.stack();
        // The line where a loop happens to be would differ from run to run.
        run.failHard(FailureKind.TIMEOUT
                .failure(
                        "It timed out after " + Deadline.inSeconds(limit) + ".",
                        run.test().location())
                .withNotes(List.of("Look for an endless loop" + innermostMethod(stack)
                        + ", or allow more time with a tag such as [!timeout=120].")));
        stop();
    }

    private static String innermostMethod(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .filter(frame ->
                        SourceMap.isInSession(frame) && !frame.getMethodName().contains("$"))
                .reduce((inner, outer) -> outer)
                .map(frame -> " in " + frame.getMethodName())
                .orElse("");
    }

    private void stop() {
        wasStopped = true;
        run.mute();
        try {
            runsOn = !task.stop();
        } catch (InterruptedException again) {
            stop();
        }
    }
}
