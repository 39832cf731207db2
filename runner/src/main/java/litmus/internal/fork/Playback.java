package litmus.internal.fork;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import litmus.internal.result.FailureKind;
import litmus.internal.worker.Reply;
import litmus.internal.worker.Request;
import litmus.internal.workerclient.Cancellation;
import litmus.internal.workerclient.NeedsOwnWorker;
import litmus.internal.workerclient.OutputLimiter;
import litmus.internal.workerclient.SilenceWatchdog;
import litmus.internal.workerclient.WorkerClient;
import litmus.internal.workerclient.WorkerLost;
import litmus.internal.workerclient.WorkerSupply;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import org.jspecify.annotations.Nullable;

/** Sends a {@link RequestRecording} to a new worker, with one test and its set-up in place of all the tests. */
public final class Playback {
    private static final int NO_CELL = -1;

    private final RequestRecording recording;
    private final TestInfo test;
    private final Set<TestInfo> needed;
    private final Cancellation cancellation = new Cancellation();
    private final WorkerClient worker;
    private final List<OutsideFailure> outside = new ArrayList<>();
    private @Nullable TestResult result;
    private int testId;
    private int failedCell = -1;
    private int runningCell = NO_CELL;

    /** What the worker said of the test, and what else went wrong in its JVM. */
    public record Outcome(TestResult result, List<Failure> lateFailures, List<OutsideFailure> outside) {}

    /**
     * The end of the JVM, or a check that failed in no test.
     *
     * @param cell the one whose plain code was running, as the recording counts them, or -1
     */
    public record OutsideFailure(Failure failure, int cell) {}

    /** @param needed the test and the earlier tests of its set-up */
    public Playback(RequestRecording recording, TestInfo test, Set<TestInfo> needed, WorkerSupply workers) {
        this.recording = recording;
        this.test = test;
        this.needed = needed;
        worker = new WorkerClient(recording.options, workers, List.of(), new OutputLimiter(event -> {}), cancellation);
        worker.onCodeWanted(name -> {
            throw new NeedsOwnWorker("a question about the code");
        });
        worker.onTestsWanted(wanted -> {
            throw new NeedsOwnWorker("a question about the tests");
        });
    }

    /** Empty if a session would have done something else than the recording does, and so may find another verdict. */
    public Optional<Outcome> run() {
        try (worker) {
            try {
                recording.entries.forEach(this::play);
            } catch (WorkerLost lost) {
                if (result == null && testId != 0) {
                    result = TestResult.error(test, List.of(lost.failureAt(test.location())));
                } else if (!cancellation.isCancelled()) {
                    outside.add(new OutsideFailure(lost.failureAt(Location.UNKNOWN), runningCell));
                }
            } catch (NeedsOwnWorker departure) {
                // The threads of a test that has passed may yet fail it, and only a session can go on to wait for them.
                if (result != null && !result.status().isRed()) {
                    result = null;
                }
            }
            List<Failure> late = new ArrayList<>();
            for (Reply.LateFailure each : worker.takeLateFailures()) {
                if (each.id() == 0) {
                    outside.add(new OutsideFailure(each.failure(), NO_CELL));
                } else if (each.id() == testId) {
                    late.add(each.failure());
                }
            }
            return Optional.ofNullable(result).map(found -> new Outcome(found, late, outside));
        }
    }

    private void play(RequestRecording.Entry entry) {
        Request request = entry.request();
        if (request instanceof Request.RunTests run) {
            for (Request.TestToRun each : run.tests()) {
                if (needed.contains(each.info())) {
                    runTest(each, run.timeoutMillis());
                }
            }
        } else if (entry.id() == 0) {
            worker.send(request);
        } else if (request instanceof Request.RunCode) {
            runPlainCode(entry);
        } else {
            Reply.Done answer = ask(entry, Duration.ZERO);
            requireAsRecorded(Set.of("", "false").containsAll(answer.value().values()));
        }
    }

    private void runPlainCode(RequestRecording.Entry entry) {
        if (entry.cell() == failedCell) {
            return;
        }
        runningCell = entry.cell();
        if (ask(entry, recording.options.cellTimeout()).fault().isPresent()) {
            requireAsRecorded(false);
            failedCell = entry.cell();
        }
        runningCell = NO_CELL;
    }

    private void runTest(Request.TestToRun each, long timeoutMillis) {
        boolean isJudged = each.info().equals(test);
        if (isJudged) {
            testId = each.id();
        }
        cancellation.begin(Duration.ZERO);
        worker.send(new Request.RunTests(List.of(each), timeoutMillis, false, false));
        Duration limit = each.info().tags().timeout().orElse(Duration.ofMillis(timeoutMillis));
        Reply.Tested tested = (Reply.Tested) worker.await(Set.of(each.id()), new SilenceWatchdog(worker, limit));
        if (isJudged) {
            result = tested.result();
        }
        if (tested.endsRequest()) {
            throw new NeedsOwnWorker("a test that would not stop");
        }
    }

    private Reply.Done ask(RequestRecording.Entry entry, Duration limit) {
        cancellation.begin(limit);
        worker.send(entry.request());
        Reply.Done done = (Reply.Done) worker.await(Set.of(entry.id()), cancellation::tick);
        done.fault().ifPresent(fault -> {
            Failure failure = fault.failure();
            if (fault.cause() == Reply.FaultCause.CHECK) {
                outside.add(new OutsideFailure(failure, runningCell));
            } else if (fault.cause() == Reply.FaultCause.EXIT) {
                outside.add(new OutsideFailure(
                        FailureKind.CRASH.failure(failure.message(), failure.location()), runningCell));
            }
        });
        return done;
    }

    /** Once the test has its result, the later cells run only for their effects, such as tidying up. */
    private void requireAsRecorded(boolean isSo) {
        if (!isSo && result == null) {
            throw new NeedsOwnWorker("an answer that the recorded session did not get");
        }
    }
}
