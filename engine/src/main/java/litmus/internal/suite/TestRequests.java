package litmus.internal.suite;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import litmus.internal.worker.Request;
import litmus.internal.workerclient.SilenceWatchdog;
import litmus.internal.workerclient.WorkerClient;
import litmus.result.Tags;
import litmus.result.TestInfo;

/**
 * Sends tests and hooks to the worker, and gives up on a worker that stays silent past their time limits.
 *
 * @param isAside whether they are a side run's, and so may have no effect
 * @param overridesTags whether the limit also holds for a test whose tag gives another
 */
record TestRequests(
        WorkerClient workerClient,
        Duration timeout,
        boolean wantsPassedChecks,
        boolean isAside,
        boolean overridesTags) {
    /** Fewer would not repay the look at the session's classes. */
    private static final int FEWEST_TO_SHARE_THREAD = 8;

    TestRequests(WorkerClient workerClient, Duration timeout, boolean wantsPassedChecks) {
        this(workerClient, timeout, wantsPassedChecks, false, false);
    }

    TestRequests aside(Optional<Duration> limit) {
        return new TestRequests(workerClient, limit.orElse(timeout), false, true, limit.isPresent());
    }

    Request.TestToRun request(TestCode code, TestInfo info, Request.TestEnvironment place) {
        return new Request.TestToRun(
                workerClient.newId(),
                requireNonNull(code.entry),
                asSent(info),
                code.ownCells,
                isAside ? Request.TestEnvironment.COPY_SET_UP : place);
    }

    void send(List<Request.TestToRun> tests) {
        boolean mayShareThread =
                tests.size() >= FEWEST_TO_SHARE_THREAD && workerClient.classes().areSelfContained();
        workerClient.send(new Request.RunTests(tests, timeout.toMillis(), wantsPassedChecks, mayShareThread));
    }

    /** Sends one by itself, and returns the id of its answer. */
    int submit(TestCode code, TestInfo info, Request.TestEnvironment place) {
        Request.TestToRun test = request(code, info, place);
        send(List.of(test));
        return test.id();
    }

    /** To be called while waiting for a test that has just started, and that may take its limit this many times. */
    Runnable watchdog(TestInfo info, int limits) {
        return new SilenceWatchdog(
                workerClient, asSent(info).tags().timeout().orElse(timeout).multipliedBy(limits));
    }

    private TestInfo asSent(TestInfo info) {
        return !overridesTags || info.tags().timeout().isEmpty()
                ? info
                : new TestInfo(
                        info.name(),
                        new Tags(info.tags().names().stream()
                                .filter(tag -> !tag.startsWith("!timeout="))
                                .toList()),
                        info.location());
    }
}
