package litmus.internal.headless;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs jobs in parallel. */
public final class Jobs {
    /** One piece of work. */
    public interface Job<T, R> {
        R run(T item) throws InterruptedException;
    }

    private Jobs() {}

    /** Gives the results in the order of the items. If {@code jobs} is 1, all run on the calling thread. */
    public static <T, R> List<R> map(List<T> items, int jobs, Job<T, R> job) throws InterruptedException {
        List<R> results = new ArrayList<>();
        if (jobs == 1 || items.size() < 2) {
            for (T item : items) {
                results.add(job.run(item));
            }
            return results;
        }
        ExecutorService pool = Executors.newFixedThreadPool(Math.min(jobs, items.size()));
        try {
            for (Future<R> future :
                    items.stream().map(item -> pool.submit(() -> job.run(item))).toList()) {
                results.add(future.get());
            }
            return results;
        } catch (ExecutionException failed) {
            throw failed.getCause() instanceof RuntimeException cause
                    ? cause
                    : new IllegalStateException(failed.getCause());
        } finally {
            pool.shutdownNow();
        }
    }
}
