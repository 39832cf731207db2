package litmus.internal.worker;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import litmus.internal.run.CoverageProbes;
import litmus.internal.run.PassedChecks;
import litmus.internal.run.ProbeHits;
import litmus.internal.run.TestRunner;
import litmus.internal.run.TestThread;
import litmus.result.TestResult;
import litmus.run.TestBody;
import org.jspecify.annotations.Nullable;

/** Gives each {@link Request.RunTests} a thread, which starts its tests in turn, times them and answers for them. */
final class TestDispatcher {
    private final Outbox outbox;
    private final Supplier<CellLoader> loader;
    private final Runnable beforeEach;
    private final Set<Thread> dispatching = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> new Thread(task, "litmus-test"));

    /** @param sent completes when the test's result is on its way to the host */
    private record Turn(CompletableFuture<Boolean> sent, boolean endsRequest, boolean endedCleanly) {}

    TestDispatcher(Outbox outbox, Supplier<CellLoader> loader, Runnable beforeEach) {
        this.beforeEach = beforeEach;
        this.outbox = outbox;
        this.loader = loader;
    }

    void start(Request.RunTests request, @Nullable FreshCopy copy) {
        CompletableFuture<Boolean> registered = new CompletableFuture<>();
        threads.execute(() -> WorkerExit.ifFails(() -> {
            dispatching.add(Thread.currentThread());
            registered.complete(true);
            runInTurn(request, copy);
            dispatching.remove(Thread.currentThread());
        }));
        // Waits until the thread is registered, so that a Stop request that follows at once can interrupt it.
        registered.join();
    }

    void close() {
        threads.shutdown();
    }

    void stopAll() {
        dispatching.forEach(Thread::interrupt);
    }

    private void runInTurn(Request.RunTests request, @Nullable FreshCopy copy) {
        Deque<Request.TestToRun> waiting = new ArrayDeque<>(request.tests());
        CompletableFuture<Boolean> lastSent = CompletableFuture.completedFuture(true);
        while (!waiting.isEmpty()) {
            try (TestThread thread = new TestThread(request.mayShareThread())) {
                Request.TestEnvironment environment = waiting.element().environment();
                Turn turn;
                do {
                    turn = run(waiting.remove(), request, copy, thread, lastSent);
                    lastSent = turn.sent();
                    if (turn.endsRequest()) {
                        return;
                    }
                } while (request.mayShareThread()
                        && turn.endedCleanly()
                        && !waiting.isEmpty()
                        && waiting.element().environment() == environment);
            }
        }
    }

    private Turn run(
            Request.TestToRun test,
            Request.RunTests request,
            @Nullable FreshCopy copy,
            TestThread thread,
            CompletableFuture<Boolean> lastSent) {
        // A late failure must not overtake the result that it amends.
        CompletableFuture<Boolean> answered = new CompletableFuture<>();
        TestRunner runner = new TestRunner(test.info(), test.ownCells(), failure -> {
            answered.join();
            outbox.post(new Reply.LateFailure(test.id(), failure));
        });
        PassedChecks passed = new PassedChecks();
        if (request.wantsPassedChecks()) {
            runner.notePassedChecksIn(passed);
        }
        beforeEach.run();
        CoverageProbes.beginTest();
        MutantTrial.nextTest();
        TestResult result = runner.run(after(lastSent, test, copy), Duration.ofMillis(request.timeoutMillis()), thread);
        Optional<ProbeHits> hits = CoverageProbes.endTest();
        String refused = test.environment() == Request.TestEnvironment.SESSION
                ? ""
                : requireNonNull(copy).refused();
        Reply.Tested answer = new Reply.Tested(test.id(), result, runner.runsOn(), refused, passed.places(), hits);
        CompletableFuture<Boolean> sent = outbox.deliver(answer);
        answered.complete(true);
        return new Turn(sent, answer.endsRequest(), runner.endedCleanly());
    }

    /**
     * A body that starts only once the previous result is sent, because the host blames a crash on the first test
     * without a result.
     */
    private TestBody after(CompletableFuture<Boolean> lastSent, Request.TestToRun test, @Nullable FreshCopy copy) {
        return () -> {
            lastSent.get();
            if (test.environment() == Request.TestEnvironment.SESSION) {
                loader.get().invoke(test.body());
            } else {
                requireNonNull(copy).run(test.body(), test.environment() == Request.TestEnvironment.COPY_SET_UP);
            }
        };
    }
}
