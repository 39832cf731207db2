package litmus.internal.suite;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import litmus.internal.result.FailureKind;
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
    private final TestRegistry registry;
    private final ResultTracker verdicts;
    private final WorkerClient workerClient;
    private final List<Failure> strayFailures = new ArrayList<>();

    LateFailures(TestRegistry registry, ResultTracker verdicts, WorkerClient workerClient) {
        this.registry = registry;
        this.verdicts = verdicts;
        this.workerClient = workerClient;
    }

    /** The checks that failed in threads of no test since the last call. */
    public List<Failure> takeStray() {
        List<Failure> taken = List.copyOf(strayFailures);
        strayFailures.clear();
        return taken;
    }

    /** Waits for the threads that tests have left at work, and gives what has failed for no test. */
    public Optional<TestResult> awaitThreads() {
        if (registry.all().stream().anyMatch(test -> test.hasRun)) {
            try {
                workerClient
                        .call(Request.AwaitUnjoinedThreads::new)
                        .fault()
                        .filter(fault -> fault.cause() == Reply.FaultCause.CHECK)
                        .ifPresent(fault -> strayFailures.add(fault.failure()));
            } catch (WorkerLost lost) {
                strayFailures.add(FailureKind.CRASH.failure(String.valueOf(lost.getMessage()), Location.UNKNOWN));
            }
        }
        collect();
        return takeStray().stream()
                .findFirst()
                .map(failure -> TestResult.error(
                        new TestInfo("a thread outside the tests", Tags.NONE, failure.location()), List.of(failure)));
    }

    /** Gives each failure that has arrived to its test. One that has none is kept as stray. */
    void collect() {
        for (Reply.LateFailure late : workerClient.takeLateFailures()) {
            if (!verdicts.addLate(late)) {
                strayFailures.add(late.failure());
            }
        }
    }
}
