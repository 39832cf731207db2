package litmus.internal.debugger;

import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;

/** Work that needs the session's compilers or definitions. It is done while the session waits for a worker, or is idle. */
final class SessionTasks {
    private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();
    private final Optional<Executor> whenIdle;
    private final AtomicBoolean isIdleAwaited = new AtomicBoolean();

    SessionTasks(Optional<Executor> whenIdle) {
        this.whenIdle = whenIdle;
    }

    CompletableFuture<Void> submit(Runnable work) {
        CompletableFuture<Void> done = CompletableFuture.runAsync(work, waiting::add);
        if (whenIdle.isPresent() && !isIdleAwaited.getAndSet(true)) {
            Thread waiter = new Thread(
                    () -> whenIdle.get().execute(() -> {
                        isIdleAwaited.set(false);
                        runWaiting();
                    }),
                    "litmus-debugger");
            waiter.setDaemon(true);
            waiter.start();
        }
        return done;
    }

    /** Call this where the session may be used. */
    void runWaiting() {
        for (Runnable work = waiting.poll(); work != null; work = waiting.poll()) {
            work.run();
        }
    }
}
