package litmus.suite;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import litmus.remote.Cancellation;
import litmus.remote.Remote;
import litmus.remote.WorkerLost;
import litmus.result.Failure;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;
import litmus.session.HostTest;
import litmus.worker.Reply;
import litmus.worker.Request;

/** One run of some compiled tests, with their cells' set-ups and tear-downs around them. */
final class Batch {
    private static final int MAX_PARALLEL = 256;
    /** How long past a test's limit a worker may stay silent, as when it is out of memory. */
    private static final Duration SILENCE = Duration.ofSeconds(10);

    private final Remote remote;
    private final Cancellation cancellation;
    private final Duration timeout;
    private final Listener listener;
    private final Map<Integer, Running> running = new LinkedHashMap<>();
    private final Map<Group, Integer> left = new HashMap<>();
    private final Set<String> heldLocks = new HashSet<>();

    /** Where a batch reports to. */
    interface Listener {
        /** The request's id is 0 for a test that did not run in the worker. */
        void finished(TestEntry test, TestResult result, int requestId);

        void waitingFor(TestEntry test);

        void hookPrinted(String output);
    }

    private record Running(TestEntry test, Runnable watchdog) {}

    Batch(Remote remote, Cancellation cancellation, Duration timeout, Listener listener) {
        this.remote = remote;
        this.cancellation = cancellation;
        this.timeout = timeout;
        this.listener = listener;
    }

    /**
     * Stops early if the cell is cancelled.
     *
     * @throws WorkerLost once the tests that were running have been given their results
     */
    void run(List<TestEntry> tests, boolean parallel) {
        if (tests.stream().anyMatch(TestEntry::isJUnit)) {
            remote.send(new Request.NewJUnitRound());
        }
        tests.forEach(test -> left.merge(test.group, 1, Integer::sum));
        Predicate<TestEntry> alone =
                test -> !parallel || test.code == null || test.info.tags().has("!serial");
        try {
            runSideBySide(
                    new LinkedHashSet<>(tests.stream().filter(alone.negate()).toList()));
            runInTurn(new ArrayDeque<>(tests.stream().filter(alone).toList()));
        } catch (WorkerLost lost) {
            for (Running cut : running.values()) {
                listener.finished(cut.test(), lostResult(cut.test(), lost), 0);
            }
            throw lost;
        } finally {
            running.clear();
        }
    }

    /** Runs the tear-down, if the set-up has run. */
    void close(Group group) {
        TestEntry last = group.lastRun;
        group.opened = null;
        group.lastRun = null;
        if (last == null || group.teardown == null || cancellation.isCancelled()) {
            return;
        }
        TestResult result = last.result().orElseThrow();
        try {
            for (Failure failure : runHook(group.teardown, last).failures()) {
                result = result.plus(failure);
            }
        } catch (WorkerLost lost) {
            listener.finished(last, result.plus(lostFailure(last, lost)), 0);
            throw lost;
        }
        listener.finished(last, result, 0);
    }

    private void runSideBySide(Set<TestEntry> waiting) {
        while (!waiting.isEmpty() || !running.isEmpty()) {
            for (Iterator<TestEntry> each = waiting.iterator(); each.hasNext() && running.size() < MAX_PARALLEL; ) {
                TestEntry test = each.next();
                if (Collections.disjoint(heldLocks, test.info.tags().locks())) {
                    each.remove();
                    start(test);
                }
            }
            if (!running.isEmpty()) {
                awaitOne();
            }
        }
    }

    private void runInTurn(Deque<TestEntry> waiting) {
        while (!waiting.isEmpty() && !cancellation.isCancelled()) {
            // The worker goes from one to the next by itself, which saves most of a quick test's time.
            List<Request.Test> series = waiting.stream()
                    .takeWhile(TestEntry::needsOnlyTheWorker)
                    .map(test -> request(requireNonNull(test.code), test.info))
                    .toList();
            if (series.isEmpty()) {
                start(waiting.remove());
                if (!running.isEmpty()) {
                    awaitOne();
                }
                continue;
            }
            send(series);
            for (Request.Test sent : series) {
                TestEntry test = waiting.remove();
                announce(test);
                running.put(sent.id(), new Running(test, watchdog(test)));
                if (awaitOne().endsRequest()) {
                    break;
                }
            }
        }
    }

    private void announce(TestEntry test) {
        listener.waitingFor(test);
        test.log.starting(test);
    }

    private void start(TestEntry test) {
        if (cancellation.isCancelled()) {
            return;
        }
        announce(test);
        if (test.hostTest != null) {
            listener.finished(test, runOnHost(test.hostTest), 0);
            return;
        }
        TestResult setup = open(test);
        if (setup.status() == Status.PASSED) {
            heldLocks.addAll(test.info.tags().locks());
            running.put(submit(requireNonNull(test.code), test.info), new Running(test, watchdog(test)));
        } else {
            finish(
                    test,
                    setup.status() == Status.SKIPPED
                            ? setup
                            : setup.withVerdict(setup.status(), "its cell's EXO_SETUP did not pass"),
                    0);
        }
    }

    private TestResult open(TestEntry test) {
        Group group = test.group;
        if (group.opened == null) {
            try {
                group.opened = group.setup == null
                        ? TestResult.notRun(test.info, Status.PASSED, "")
                        : runHook(group.setup, test);
            } catch (WorkerLost lost) {
                listener.finished(test, lostResult(test, lost), 0);
                throw lost;
            }
        }
        return group.opened;
    }

    private Reply.Tested awaitOne() {
        Reply.Tested tested = (Reply.Tested) remote.await(running.keySet(), () -> {
            listener.waitingFor(running.values().iterator().next().test());
            running.values().forEach(each -> each.watchdog().run());
        });
        TestEntry test = requireNonNull(running.remove(tested.id())).test();
        heldLocks.removeAll(test.info.tags().locks());
        if (tested.runsOn()) {
            listener.finished(test, tested.result(), 0);
            throw remote.abandon("A test would not stop, so the JVM that runs the code was replaced.");
        }
        finish(test, tested.result(), tested.id());
        return tested;
    }

    private void finish(TestEntry test, TestResult result, int requestId) {
        listener.finished(test, result, requestId);
        test.group.lastRun = test;
        if (left.merge(test.group, -1, Integer::sum) == 0 && !test.group.growing) {
            close(test.group);
        }
    }

    private TestResult runHook(TestCode hook, TestEntry test) {
        TestInfo info = hook.block.info();
        Runnable watchdog = watchdog(info, 1);
        Reply.Tested tested = (Reply.Tested) remote.await(Set.of(submit(hook, info)), () -> {
            listener.waitingFor(test);
            watchdog.run();
        });
        TestResult result = tested.result();
        listener.hookPrinted(result.output());
        if (tested.runsOn()) {
            throw remote.abandon(info.name() + " would not stop, so the JVM that runs the code was replaced.");
        }
        List<Failure> failures = result.failures().stream()
                .map(failure -> failure.within(List.of(info.name()), failure.captures()))
                .toList();
        return new TestResult(
                info, result.status(), result.reason(), failures, List.of(), result.checks(), result.hints(), "", 0);
    }

    private int submit(TestCode code, TestInfo info) {
        Request.Test test = request(code, info);
        send(List.of(test));
        return test.id();
    }

    private Request.Test request(TestCode code, TestInfo info) {
        return new Request.Test(remote.newId(), requireNonNull(code.entry), info, code.ownText);
    }

    private void send(List<Request.Test> tests) {
        remote.send(new Request.RunTests(tests, timeout.toMillis()));
    }

    /** A JUnit test may run every method of its class, each within the limit. */
    private Runnable watchdog(TestEntry test) {
        return watchdog(test.info, test.isJUnit() ? test.group.tests.size() + 1 : 1);
    }

    private Runnable watchdog(TestInfo info, int limits) {
        Duration limit = info.tags().timeout().orElse(timeout).multipliedBy(limits);
        long start = System.nanoTime();
        return () -> {
            if (!limit.isZero() && Duration.ofNanos(System.nanoTime() - start).compareTo(limit.plus(SILENCE)) > 0) {
                throw remote.abandon("The test timed out and its JVM no longer answered, so that was replaced.");
            }
        };
    }

    private TestResult runOnHost(HostTest test) {
        try {
            return cancellation.interruptibly(test::run);
        } catch (InterruptedException | IOException e) {
            cancellation.cancel(CellError.Kind.INTERRUPTED);
            return TestResult.notRun(test.info(), Status.STALE, "interrupted before it ended");
        }
    }

    private TestResult lostResult(TestEntry test, WorkerLost lost) {
        return cancellation.isCancelled()
                ? TestResult.notRun(test.info, Status.STALE, "interrupted before it ended")
                : TestResult.error(test.info, List.of(lostFailure(test, lost)));
    }

    private static Failure lostFailure(TestEntry test, WorkerLost lost) {
        return Failure.of("crash", String.valueOf(lost.getMessage()), test.info.location());
    }
}
