package litmus.internal.suite;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import litmus.internal.worker.Reply;
import litmus.internal.worker.Request;
import litmus.internal.workerclient.WorkerClient;
import litmus.internal.workerclient.WorkerLost;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/** The checks that fail in a thread after its test has ended, or in a thread of no test. */
public final class LateFailures {
    /** The name of a result whose failure belongs to no test and no cell. */
    public static final String NO_TEST = "a thread outside the tests";

    private final SessionChecks checks;
    private final ResultTracker verdicts;
    private final WorkerClient workerClient;
    private final Duration usualLimit;
    private final List<Failure> strayFailures = new ArrayList<>();

    /** @param usualLimit how long a thread of no test is waited for */
    LateFailures(SessionChecks checks, ResultTracker verdicts, WorkerClient workerClient, Duration usualLimit) {
        this.checks = checks;
        this.verdicts = verdicts;
        this.workerClient = workerClient;
        this.usualLimit = usualLimit;
    }

    /** The checks that failed in threads of no test since the last call. */
    public List<Failure> takeStray() {
        List<Failure> taken = List.copyOf(strayFailures);
        strayFailures.clear();
        return taken;
    }

    /** Waits for the threads that tests and plain code have left at work, and gives what has failed for no test. */
    public Optional<TestResult> awaitThreads() {
        if (checks.hasRunCode()) {
            try {
                awaitThreadsIn(workerClient);
            } catch (WorkerLost lost) {
                strayFailures.add(lost.failureAt(Location.UNKNOWN));
            }
        }
        collect();
        return takeStray().stream().findFirst().map(LateFailures::ofNoTest);
    }

    public static TestResult ofNoTest(Failure failure) {
        return TestResult.error(new TestInfo(NO_TEST, Tags.NONE, failure.location()), List.of(failure));
    }

    /** Call this before a worker ends, as its threads may still have checks to fail. */
    void awaitThreadsIn(WorkerClient worker) {
        if (call(worker, Request.FindBusyThreads::new).value().containsValue("true")) {
            call(worker, id -> new Request.AwaitUnjoinedThreads(id, checks.find(), usualLimit.toMillis()));
        }
        collect(worker);
    }

    /** A check that fails meanwhile in a thread of no test comes back as the fault of the request. */
    private Reply.Done call(WorkerClient worker, IntFunction<Request> request) {
        Reply.Done done = worker.call(request);
        done.fault()
                .filter(fault -> fault.cause() == Reply.FaultCause.CHECK)
                .ifPresent(fault -> strayFailures.add(fault.failure()));
        return done;
    }

    /** Gives each failure that has arrived to its test. One that has none is kept as stray. */
    void collect() {
        collect(workerClient);
    }

    private void collect(WorkerClient worker) {
        for (Reply.LateFailure late : worker.takeLateFailures()) {
            if (!verdicts.addLate(late)) {
                strayFailures.add(late.failure());
            }
        }
    }
}
