package litmus.internal.suite;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.internal.replay.NotebookStep;
import litmus.internal.replay.ReplayPlan;
import litmus.internal.replay.Replayer;
import litmus.internal.replay.TestStep;
import litmus.internal.replay.Turn;
import litmus.internal.run.ProbeHits;
import litmus.internal.session.HostTest;
import litmus.internal.worker.Reply;
import litmus.internal.worker.Request;
import litmus.internal.workerclient.Cancellation;
import litmus.internal.workerclient.WorkerClient;
import litmus.internal.workerclient.WorkerLost;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;
import org.jspecify.annotations.Nullable;

/** Carries out one {@link ReplayPlan}. If its copy turns out to be of no use, the tests that needed it get no result. */
final class PlanRunner {
    private static final int MAX_PARALLEL = 256;

    private final WorkerClient workerClient;
    private final Cancellation cancellation;
    private final Function<NotebookStep, TestEntry> entries;
    private final Listener listener;
    private final TestRequests requests;
    private final HookRunner hooks;
    private final Map<Integer, Running> running = new LinkedHashMap<>();
    private final Set<String> heldLocks = new HashSet<>();
    private Replayer replayer;
    private boolean isCopySpoilt;

    /** Where a batch reports to. */
    interface Listener {
        void starting(TestEntry test);

        /** The request's id is 0 for a test that did not run in the worker. */
        void finished(TestEntry test, TestResult result, int requestId);

        /** What was last given to {@link #finished}. */
        TestResult resultOf(TestEntry test);

        default void waitingFor(TestEntry test) {}

        default void hookPrinted(String output) {}

        /** What the test or a hook of its cell has just passed. There is no test if it ran only as set-up. */
        void probed(@Nullable TestEntry test, Optional<ProbeHits> hits);

        /** Takes the turn of a plain step. False if the copy is now of no use. */
        boolean replay(Turn turn, Replayer replayer);

        /** The turn was stopped from doing something, such as "writes a file". */
        void refused(Turn turn, String why);

        /** Asked between turns. */
        default boolean goesOn() {
            return true;
        }
    }

    private record Running(Turn turn, Runnable watchdog) {}

    PlanRunner(
            TestRequests requests,
            Cancellation cancellation,
            Replayer replayer,
            Function<NotebookStep, TestEntry> entries,
            Listener listener) {
        this.workerClient = requests.workerClient();
        this.requests = requests;
        this.cancellation = cancellation;
        this.replayer = replayer;
        this.entries = entries;
        this.listener = listener;
        this.hooks = new HookRunner(requests, cancellation, listener);
    }

    /**
     * Stops early if the cell is cancelled.
     *
     * @throws WorkerLost once the tests that were running have been given their results
     */
    void run(ReplayPlan plan, boolean parallel) {
        List<Turn> tests = plan.turns().stream().filter(PlanRunner::isTest).toList();
        if (tests.stream().map(this::testOf).anyMatch(TestEntry::isJUnit)) {
            workerClient.send(new Request.NewJUnitRound());
        }
        for (Turn turn : tests) {
            TestEntry test = testOf(turn);
            hooks.expect(test, turn);
            if (test.hostTest != null) {
                test.hostTest.expectIn(this, requests.timeout());
            }
        }
        boolean hasCopy = plan.turns().stream().anyMatch(Turn::isInCopy);
        replayer = plan.hasEffects() ? replayer.withoutLimit() : replayer;
        if (hasCopy) {
            workerClient.openCopy(plan.ownLibraries(), plan.ownSettings(), !plan.hasEffects());
        }
        Predicate<Turn> isFree = turn -> turn.isJudged()
                && testOf(turn).code != null
                && !testOf(turn).info.tags().has("!serial");
        try {
            if (parallel) {
                runInTurn(plan.turns().stream().filter(turn -> !turn.isJudged()));
                runSideBySide(new LinkedHashSet<>(tests.stream().filter(isFree).toList()));
            }
            runInTurn(plan.turns().stream().filter(turn -> !parallel || (turn.isJudged() && !isFree.test(turn))));
            if (hasCopy) {
                hooks.closeCopy();
                workerClient.send(new Request.CloseCopy());
            }
        } catch (WorkerLost lost) {
            running.values().forEach(cut -> lose(cut.turn(), lost));
            throw lost;
        }
    }

    /** Runs a cell's tear-down in the session, if its set-up has run there. */
    void close(CellTests group) {
        hooks.close(group, false);
    }

    private void runSideBySide(Set<Turn> waiting) {
        while (!waiting.isEmpty() || !running.isEmpty()) {
            for (Iterator<Turn> each = waiting.iterator(); each.hasNext() && running.size() < MAX_PARALLEL; ) {
                Turn turn = each.next();
                if (Collections.disjoint(heldLocks, testOf(turn).info.tags().locks())) {
                    each.remove();
                    start(turn);
                }
            }
            if (!running.isEmpty()) {
                awaitOne();
            }
        }
    }

    private void runInTurn(Stream<Turn> turns) {
        Deque<Turn> waiting = turns.collect(Collectors.toCollection(ArrayDeque::new));
        while (!waiting.isEmpty() && listener.goesOn() && !cancellation.isCancelled()) {
            // The worker goes from one to the next by itself, which saves most of a quick test's time.
            List<Request.TestToRun> series = waiting.stream()
                    .limit(requests.isAside() ? 1 : Long.MAX_VALUE)
                    .takeWhile(turn ->
                            isTest(turn) && !isDropped(turn) && testOf(turn).needsOnlyTheWorker() && isCompiled(turn))
                    .map(turn -> requests.request(requireNonNull(testOf(turn).code), testOf(turn).info, placeOf(turn)))
                    .toList();
            if (series.isEmpty()) {
                start(waiting.remove());
                if (!running.isEmpty()) {
                    awaitOne();
                }
                continue;
            }
            requests.send(series);
            for (Request.TestToRun sent : series) {
                Turn turn = waiting.remove();
                announce(turn);
                watch(sent.id(), turn);
                if (awaitOne().endsRequest()) {
                    break;
                }
            }
        }
    }

    private void start(Turn turn) {
        if (cancellation.isCancelled() || isDropped(turn)) {
            return;
        } else if (!isTest(turn)) {
            isCopySpoilt = !listener.replay(turn, replayer);
            return;
        } else if (!isCompiled(turn)) {
            refuse(turn, turn.isJudged() ? "no longer compiles" : "has a test that no longer compiles");
            return;
        }
        TestEntry test = testOf(turn);
        announce(turn);
        if (test.hostTest != null) {
            TestResult result = runOnHost(test.hostTest);
            test.probeHitsOnHost().forEach(hits -> listener.probed(test, Optional.of(hits)));
            listener.finished(test, result, 0);
            return;
        }
        TestResult setup;
        try {
            setup = hooks.open(test, turn);
        } catch (WorkerLost lost) {
            lose(turn, lost);
            throw lost;
        }
        if (turn.isInCopy() && !hooks.refused().isEmpty()) {
            refuse(turn, hooks.refused());
        } else if (setup.status() == Status.PASSED) {
            heldLocks.addAll(test.info.tags().locks());
            watch(requests.submit(requireNonNull(test.code), test.info, placeOf(turn)), turn);
        } else {
            finish(
                    turn,
                    setup.status() == Status.SKIPPED
                            ? setup
                            : setup.withVerdict(setup.status(), "its cell's EXO_SETUP did not pass"),
                    0);
        }
    }

    private void announce(Turn turn) {
        listener.waitingFor(testOf(turn));
        if (turn.isJudged()) {
            listener.starting(testOf(turn));
        }
    }

    /** A JUnit test may run every method of its class, each within the limit. */
    private void watch(int requestId, Turn turn) {
        TestEntry test = testOf(turn);
        running.put(
                requestId,
                new Running(turn, requests.watchdog(test.info, test.isJUnit() ? test.group.tests.size() + 1 : 1)));
    }

    private Reply.Tested awaitOne() {
        Reply.Tested tested = (Reply.Tested) workerClient.await(running.keySet(), () -> {
            listener.waitingFor(testOf(running.values().iterator().next().turn()));
            running.values().forEach(each -> each.watchdog().run());
        });
        Turn turn = requireNonNull(running.remove(tested.id())).turn();
        heldLocks.removeAll(testOf(turn).info.tags().locks());
        listener.probed(turn.isJudged() ? testOf(turn) : null, tested.hits());
        if (turn.isJudged() && !requests.isAside()) {
            testOf(turn).passedChecks = tested.passedChecks();
        }
        if (tested.runsOn()) {
            report(turn, tested.result(), 0);
            if (requests.isAside() && !turn.isJudged()) {
                refuse(turn, "would not stop");
            }
            throw workerClient.abandon("A test would not stop, so the JVM that runs the code was replaced.");
        } else if (tested.refused().isEmpty()) {
            finish(turn, tested.result(), tested.id());
        } else {
            refuse(turn, tested.refused());
        }
        return tested;
    }

    private void finish(Turn turn, TestResult result, int requestId) {
        report(turn, result, requestId);
        hooks.after(testOf(turn), turn);
        if (turn.isInCopy() && !hooks.refused().isEmpty()) {
            refuse(turn, hooks.refused());
        }
    }

    private void report(Turn turn, TestResult result, int requestId) {
        if (turn.isJudged()) {
            listener.finished(testOf(turn), result, requestId);
        } else if (!requests.isAside()) {
            testOf(turn).step.ran(result.seconds());
        }
    }

    private void refuse(Turn turn, String why) {
        isCopySpoilt |= turn.isInCopy();
        listener.refused(turn, why);
    }

    private void lose(Turn turn, WorkerLost lost) {
        TestEntry test = testOf(turn);
        if (!turn.isJudged()) {
            if (!requests.isAside()) {
                test.step.ran(0);
            }
            listener.refused(turn, "has a test that ends the JVM which runs it");
        } else if (cancellation.isCancelled()) {
            listener.finished(test, interrupted(test.info), 0);
        } else {
            listener.finished(test, TestResult.error(test.info, List.of(lost.failureAt(test.info.location()))), 0);
        }
    }

    private TestResult runOnHost(HostTest test) {
        try {
            return cancellation.interruptibly(test::run);
        } catch (InterruptedException | IOException e) {
            cancellation.cancel(CellError.Kind.INTERRUPTED);
            return interrupted(test.info());
        }
    }

    private static TestResult interrupted(TestInfo test) {
        return TestResult.notRun(test, Status.STALE, "interrupted before it ended");
    }

    private static Request.TestEnvironment placeOf(Turn turn) {
        return !turn.isInCopy()
                ? Request.TestEnvironment.SESSION
                : turn.isJudged() ? Request.TestEnvironment.COPY : Request.TestEnvironment.COPY_SET_UP;
    }

    private static boolean isTest(Turn turn) {
        return turn.step() instanceof TestStep && turn.kind() != Turn.Kind.CARRY;
    }

    private boolean isDropped(Turn turn) {
        return isCopySpoilt && turn.isInCopy();
    }

    private boolean isCompiled(Turn turn) {
        return (turn.isJudged() && !requests.isAside())
                || testOf(turn).codes().stream().allMatch(code -> code.entry != null);
    }

    private TestEntry testOf(Turn turn) {
        return entries.apply(turn.step());
    }
}
