package litmus.worker;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import litmus.result.TestResult;
import litmus.run.TestRunner;

/** Gives each {@link Request.RunTests} a thread, which starts its tests in turn, times them and answers for them. */
final class TestWatchers {
    private final Outbox outbox;
    private final CellLoader loader;
    private final Set<Thread> watching = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> new Thread(task, "litmus-test"));

    TestWatchers(Outbox outbox, CellLoader loader) {
        this.outbox = outbox;
        this.loader = loader;
    }

    void start(Request.RunTests request) {
        CompletableFuture<Boolean> watched = new CompletableFuture<>();
        threads.execute(() -> Ending.ifFails(() -> {
            watching.add(Thread.currentThread());
            watched.complete(true);
            for (Request.Test test : request.tests()) {

                if (run(test, Duration.ofMillis(request.timeoutMillis())).endsRequest()) {
                    break;
                }
            }
            watching.remove(Thread.currentThread());
        }));
        // So that a Stop that follows at once finds it.
        watched.join();
    }

    void stopAll() {
        watching.forEach(Thread::interrupt);
    }

    private Reply.Tested run(Request.Test test, Duration timeout) {
        // A late failure must not overtake the result that it amends.
        CompletableFuture<Boolean> answered = new CompletableFuture<>();
        TestRunner runner = new TestRunner(test.info(), test.ownText(), failure -> {
            answered.join();
            outbox.post(new Reply.LateFailure(test.id(), failure));
        });
        TestResult result = runner.run(loader.body(test.body()), timeout);
        Reply.Tested answer = new Reply.Tested(test.id(), result, runner.runsOn());
        // Before the next test starts, as the host blames a crash on the first that it has no answer for.
        outbox.deliver(answer);
        answered.complete(true);
        return answer;
    }
}
