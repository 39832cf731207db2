package litmus.internal.workerclient;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import litmus.internal.session.CellFailure;
import litmus.internal.stop.PausableClock;
import litmus.result.Location;
import litmus.session.CellError;
import org.jspecify.annotations.Nullable;

/** Whether, and why, the running cell should stop. */
public final class Cancellation {
    /** Work that a thread interrupt may cut short. */
    public interface Interruptible<T> {
        T call() throws IOException, InterruptedException;
    }

    private final PausableClock clock = new PausableClock();
    private volatile CellError.@Nullable Kind reason;
    private @Nullable Thread interruptible;
    private Duration limit = Duration.ZERO;
    private long deadline;
    private int pauses;
    private long pausedAt;

    /** The clock of every time limit on the user's code. */
    public PausableClock clock() {
        return clock;
    }

    /** Starts timing a cell. A limit of zero means no limit. */
    public synchronized void begin(Duration cellLimit) {
        reason = null;
        limit = cellLimit;
        deadline = clock.nanoTime() + cellLimit.toNanos();
    }

    public synchronized void cancel(CellError.Kind why) {
        if (reason == null) {
            reason = why;
            if (interruptible != null) {
                interruptible.interrupt();
            }
        }
    }

    public boolean isCancelled() {
        return reason != null;
    }

    public void check(Location location) {
        if (isCancelled()) {
            throw failure(location, "");
        }
    }

    public synchronized CellFailure failure(Location location, String more) {
        boolean timedOut = reason == CellError.Kind.TIMEOUT;
        String seconds =
                BigDecimal.valueOf(limit.toMillis(), 3).stripTrailingZeros().toPlainString();
        String message =
                (timedOut ? "The cell timed out after " + seconds + " s." : "The cell was interrupted.") + more;
        return new CellFailure(new CellError(
                timedOut ? CellError.Kind.TIMEOUT : CellError.Kind.INTERRUPTED,
                timedOut ? "Timeout" : "Interrupted",
                message,
                location,
                List.of()));
    }

    /** Runs work that a cancellation reaches as a thread interrupt. */
    public <T> T interruptibly(Interruptible<T> work) throws IOException, InterruptedException {
        Thread before = setInterruptible(Thread.currentThread());
        try {
            return work.call();
        } finally {
            setInterruptible(before);
        }
    }

    /** Runs work that must see no thread interrupt, which would close the jars that javac is reading. */
    public void withoutInterrupts(Runnable work) {
        var unused = withoutInterrupts(() -> {
            work.run();
            return true;
        });
    }

    /** As {@link #withoutInterrupts(Runnable)}, for work with a result. */
    public <T> T withoutInterrupts(Supplier<T> work) {
        Thread before = setInterruptible(null);
        try {
            return work.get();
        } finally {
            setInterruptible(before);
        }
    }

    /** Runs tests, or a wait for input, which do not count against the cell's limit. */
    public <T> T withTimeoutPaused(Supplier<T> work) {
        synchronized (this) {
            pausedAt = pauses++ == 0 ? clock.nanoTime() : pausedAt;
        }
        try {
            return work.get();
        } finally {
            synchronized (this) {
                deadline += --pauses == 0 ? clock.nanoTime() - pausedAt : 0;
            }
        }
    }

    /** Called often, from another thread. */
    public synchronized void tick() {
        if (!limit.isZero() && pauses == 0 && clock.nanoTime() - deadline > 0) {
            cancel(CellError.Kind.TIMEOUT);
        }
    }

    private synchronized @Nullable Thread setInterruptible(@Nullable Thread next) {
        Thread before = interruptible;
        interruptible = next;
        Thread.interrupted();
        if (next != null && reason != null) {
            next.interrupt();
        }
        return before;
    }
}
