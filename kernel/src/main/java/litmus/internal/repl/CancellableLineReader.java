package litmus.internal.repl;

import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Reads lines on a thread of its own, so that the code that waits for one can be stopped. */
final class CancellableLineReader {
    private static final long POLL_MILLIS = 20;

    private @Nullable FutureTask<Optional<String>> pending;
    private @Nullable Thread reading;

    /** Empty if cancelled first. That read then goes on, and its line is the answer to the next call. */
    Optional<String> await(Callable<Optional<String>> read, BooleanSupplier cancelled) throws InterruptedException {
        if (pending == null) {
            pending = new FutureTask<>(read);
            reading = new Thread(pending, "litmus-input");
            reading.setDaemon(true);
            reading.start();
        }
        FutureTask<Optional<String>> task = pending;
        while (!cancelled.getAsBoolean()) {
            try {
                Optional<String> line = task.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
                pending = null;
                return line;
            } catch (TimeoutException stillTyping) {
                // Look at "cancelled" again.
            } catch (ExecutionException unreadable) {
                pending = null;
                break;
            }
        }
        return Optional.empty();
    }

    /** Ends a read that notices interrupts. */
    void abandon() throws InterruptedException {
        if (pending != null && reading != null) {
            pending = null;
            reading.interrupt();
            reading.join();
        }
    }
}
