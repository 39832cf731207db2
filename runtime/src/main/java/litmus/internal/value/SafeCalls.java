package litmus.internal.value;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import litmus.internal.stop.StoppableTask;

/** Calls the user's {@code toString}, {@code equals} or {@code getMessage} so that it cannot spoil a report. */
final class SafeCalls {
    static final String THREAD_NAME = "litmus-value";

    private static final Duration LIMIT = Duration.ofSeconds(2);
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(runnable -> {
        Thread thread = new Thread(new ThreadGroup(root(), THREAD_NAME), runnable, THREAD_NAME, 0, false);
        thread.setDaemon(true);
        return thread;
    });

    private SafeCalls() {}

    /** The answer of {@code code}, or {@code otherwise} given what went wrong, such as "did not end". */
    static <T> T call(Supplier<T> code, Function<String, T> otherwise) {
        StoppableTask task = new StoppableTask();
        CompletableFuture<T> answer = new CompletableFuture<>();
        THREADS.execute(() -> task.run(() -> {
            try {
                answer.complete(code.get());
            } catch (Throwable thrown) {
                answer.completeExceptionally(thrown);
            }
        }));
        boolean interrupted = Thread.interrupted();
        try {
            try {
                return answer.get(LIMIT.toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                task.stop();
                return otherwise.apply("did not end");
            }
        } catch (ExecutionException e) {
            return otherwise.apply("threw "
                    + Objects.requireNonNullElse(e.getCause(), e).getClass().getSimpleName());
        } catch (InterruptedException e) {
            interrupted = true;
            return otherwise.apply("was interrupted");
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** The root thread group. These threads must be outside the test's group, or the test would wait for them. */
    private static ThreadGroup root() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        while (group.getParent() != null) {
            group = group.getParent();
        }
        return group;
    }
}
