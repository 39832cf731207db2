package litmus.internal.fork;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import litmus.internal.result.FailureKind;
import litmus.internal.worker.Reply;
import litmus.internal.worker.Request;
import litmus.internal.workerclient.Cancellation;
import litmus.internal.workerclient.NeedsOwnWorker;
import litmus.internal.workerclient.OutputLimiter;
import litmus.internal.workerclient.WorkerClient;
import litmus.internal.workerclient.WorkerLost;
import litmus.internal.workerclient.WorkerSupply;
import litmus.result.Failure;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import org.jspecify.annotations.Nullable;

/** Sends a {@link RequestRecording} to a new worker, with one test and its set-up in place of all the tests. */
public final class Playback {
    /** How long past a test's limit a worker may stay silent, as when it is out of memory. */
    private static final Duration SILENCE = Duration.ofSeconds(10);

    private final RequestRecording recording;
    private final TestInfo test;
    private final Set<TestInfo> needed;
    private final Cancellation cancellation = new Cancellation();
    private final WorkerClient worker;
    private @Nullable TestResult result;
    private int testId;
    private int failedCell = -1;

    /** What the worker said of the test. */
    public record Outcome(TestResult result, List<Failure> lateFailures) {}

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

    /** Empty if a session would have done something else than the recording does, before the test had its result. */
    public Optional<Outcome> run() {
        try (worker) {
            try {
                for (RequestRecording.Entry entry : recording.entries) {
                    play(entry);
                }
            } catch (WorkerLost lost) {
                if (result == null && testId != 0) {
                    Failure crash = FailureKind.CRASH.failure(String.valueOf(lost.getMessage()), test.location());
                    result = TestResult.error(test, List.of(crash));
                }
            } catch (NeedsOwnWorker departure) {
                // What follows a result does not change it.
            }
            List<Failure> late = worker.takeLateFailures().stream()
                    .filter(each -> each.id() == testId)
                    .map(Reply.LateFailure::failure)
                    .toList();
            return Optional.ofNullable(result).map(found -> new Outcome(found, late));
        }
    }

    private void play(RequestRecording.Entry entry) {
        Request request = entry.request();
        if (request instanceof Request.RunTests run) {
            for (Request.TestToRun each : run.tests()) {
                if (needed.contains(each.info())) {
                    play(each, run.timeoutMillis());
                }
            }
        } else if (entry.id() == 0) {
            worker.send(request);
        } else if (!(request instanceof Request.RunCode)) {
            Reply.Done answer = (Reply.Done) ask(request, entry.id(), Duration.ZERO);
            requireAsRecorded(Set.of("", "false").containsAll(answer.value().values()));
        } else if (entry.cell() != failedCell
                && ((Reply.Done) ask(request, entry.id(), recording.options.cellTimeout()))
                        .fault()
                        .isPresent()) {
            requireAsRecorded(false);
            failedCell = entry.cell();
        }
    }

    private void play(Request.TestToRun each, long timeoutMillis) {
        Duration limit = each.info().tags().timeout().orElse(Duration.ofMillis(timeoutMillis));
        testId = each.info().equals(test) ? each.id() : testId;
        Reply.Tested tested = (Reply.Tested) ask(
                new Request.RunTests(List.of(each), timeoutMillis, false, false),
                each.id(),
                limit.isZero() ? limit : limit.plus(SILENCE));
        if (cancellation.isCancelled()) {
            throw worker.abandon("The test timed out and its JVM no longer answered.");
        }
        result = each.info().equals(test) ? tested.result() : result;
        if (tested.endsRequest()) {
            throw worker.abandon("A test would not stop.");
        }
    }

    private Reply ask(Request request, int id, Duration limit) {
        cancellation.begin(limit);
        worker.send(request);
        return worker.await(Set.of(id), cancellation::tick);
    }

    /** Once the test has its result, the later cells run only for their effects, such as tidying up. */
    private void requireAsRecorded(boolean isSo) {
        if (!isSo && result == null) {
            throw new NeedsOwnWorker("an answer that the recorded session did not get");
        }
    }
}
