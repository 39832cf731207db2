package litmus.internal.suite;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.internal.replay.Turn;
import litmus.internal.worker.Reply;
import litmus.internal.worker.Request;
import litmus.internal.workerclient.Cancellation;
import litmus.internal.workerclient.WorkerLost;
import litmus.result.Failure;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/** Runs the {@code EXO_SETUP} and {@code EXO_TEARDOWN} of the cells in one batch, around their tests. */
final class HookRunner {
    private final TestRequests requests;
    private final Cancellation cancellation;
    private final PlanRunner.Listener listener;
    private final Map<CellTests, CellTests.HookRun> inCopy = new LinkedHashMap<>();
    /** How many turns each run of a set-up has yet to serve. */
    private final Map<CellTests.HookRun, Integer> left = new HashMap<>();
    /** The cells with a test that is judged in the copy. Their hooks run for that test, and so may have effects. */
    private final Set<CellTests> judgedInCopy = new HashSet<>();

    private String refused = "";

    HookRunner(TestRequests requests, Cancellation cancellation, PlanRunner.Listener listener) {
        this.cancellation = cancellation;
        this.requests = requests;
        this.listener = listener;
    }

    /** What a hook that ran as set-up was stopped from doing; otherwise empty. */
    String refused() {
        return refused;
    }

    void expect(TestEntry test, Turn turn) {
        left.merge(runOf(test.group, turn.isInCopy()), 1, Integer::sum);
        if (turn.kind() == Turn.Kind.TEST_IN_COPY) {
            judgedInCopy.add(test.group);
        }
    }

    /** Runs the set-up unless it has run, and gives its result. */
    TestResult open(TestEntry test, Turn turn) {
        CellTests.HookRun run = runOf(test.group, turn.isInCopy());
        if (run.opened == null) {
            run.opened = test.group.setup == null
                    ? TestResult.notRun(test.info, Status.PASSED, "")
                    : run(test.group.setup, test, turn.isInCopy());
        }
        return run.opened;
    }

    /** Runs the tear-down after the last of a cell's tests. In the session it waits for the end of a cell that is running. */
    void after(TestEntry test, Turn turn) {
        CellTests.HookRun run = runOf(test.group, turn.isInCopy());
        run.lastRun = turn.isJudged() ? test : run.lastRun;
        if (left.merge(run, -1, Integer::sum) == 0 && (turn.isInCopy() || !test.group.growing)) {
            close(test.group, turn.isInCopy());
        }
    }

    /** For a copy that is given up half-way. */
    void closeCopy() {
        inCopy.keySet().stream().filter(judgedInCopy::contains).forEach(group -> close(group, true));
    }

    /** Runs the tear-down, if the set-up has run. */
    void close(CellTests group, boolean isInCopy) {
        CellTests.HookRun run = runOf(group, isInCopy);
        TestEntry last = run.lastRun;
        boolean wasOpen = run.opened != null;
        run.opened = null;
        run.lastRun = null;
        if (!wasOpen || group.teardown == null || cancellation.isCancelled()) {
            return;
        }
        if (last == null) {
            run(group.teardown, group.tests.get(0), isInCopy);
            return;
        }
        TestResult result = listener.resultOf(last);
        try {
            for (Failure failure : run(group.teardown, last, isInCopy).failures()) {
                result = result.plus(failure);
            }
        } catch (WorkerLost lost) {
            result = result.plus(lost.failureAt(last.info.location()));
            throw lost;
        } finally {
            listener.finished(last, result, 0);
        }
    }

    private CellTests.HookRun runOf(CellTests group, boolean isInCopy) {
        return isInCopy ? inCopy.computeIfAbsent(group, key -> new CellTests.HookRun()) : group.inSession;
    }

    private TestResult run(TestCode hook, TestEntry test, boolean isInCopy) {
        Request.TestEnvironment place = !isInCopy
                ? Request.TestEnvironment.SESSION
                : judgedInCopy.contains(test.group)
                        ? Request.TestEnvironment.COPY
                        : Request.TestEnvironment.COPY_SET_UP;
        TestInfo info = hook.block.info();
        Runnable watchdog = requests.watchdog(info, 1);
        Reply.Tested tested =
                (Reply.Tested) requests.workerClient().await(Set.of(requests.submit(hook, info, place)), () -> {
                    listener.waitingFor(test);
                    watchdog.run();
                });
        TestResult result = tested.result();
        listener.probed(place == Request.TestEnvironment.COPY_SET_UP ? null : test, tested.hits());
        listener.hookPrinted(place == Request.TestEnvironment.COPY_SET_UP ? "" : result.output());
        if (tested.runsOn()) {
            throw requests.workerClient()
                    .abandon(info.name() + " would not stop, so the JVM that runs the code was replaced.");
        }
        List<Failure> failures = result.failures().stream()
                .map(failure -> failure.within(List.of(info.name()), failure.captures()))
                .toList();
        refused = refused.isEmpty() ? tested.refused() : refused;
        return new TestResult(
                info, result.status(), result.reason(), failures, List.of(), result.checks(), result.hints(), "", 0);
    }
}
