package litmus.internal.debug;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Waiting on the user's threads, whose interrupts belong to the user's code. */
final class Waits {
    private Waits() {}

    /** Null if nothing came. An interrupt may end the wait early, and stays pending. */
    static <T> @Nullable T poll(BlockingQueue<T> queue, long millis) {
        boolean wasInterrupted = Thread.interrupted();
        try {
            return queue.poll(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            wasInterrupted = true;
            return null;
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
