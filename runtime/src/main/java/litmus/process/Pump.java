package litmus.process;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Moves a process's output into sinks, on the calling thread. It never blocks in a read, because the end of a pipe does
 * not come while a background child holds it. A command's output is what it has written when it ends.
 *
 * <p>If a run throws, it has ended the process tree.
 */
public final class Pump {
    private static final long SHORTEST_PAUSE_NANOS = 20_000;
    private static final long LONGEST_PAUSE_NANOS = 5_000_000;
    /** Most commands print little, and a pipe holds that until they end. */
    private static final long FIRST_PAUSE_IF_WOKEN_NANOS = 2_000_000;

    private final Process process;
    private final byte[] buffer = new byte[1 << 16];
    private volatile @Nullable Thread pumping;
    private volatile long pause;

    private record Pipe(InputStream from, Sink to) {}

    public Pump(Process process) {
        this.process = process;
    }

    /** Moves both streams until the process has ended. */
    public void run(Sink out, Sink err, Deadline deadline) throws IOException, InterruptedException, TimeoutException {
        pause = SHORTEST_PAUSE_NANOS;
        Pipe stderr = new Pipe(process.getErrorStream(), err);
        run(new Pipe(process.getInputStream(), out), stderr, () -> false, deadline);
    }

    /** Moves stdout until the process has ended or {@code done} is true. Whoever makes it true calls {@link #wake}. */
    public void runUntil(BooleanSupplier done, Sink out, Deadline deadline)
            throws IOException, InterruptedException, TimeoutException {
        pause = FIRST_PAUSE_IF_WOKEN_NANOS;
        Pipe none = new Pipe(InputStream.nullInputStream(), Sink.NOWHERE);
        run(new Pipe(process.getInputStream(), out), none, done, deadline);
    }

    /** Says that the end has come, or is near. */
    public void wake() {
        pause = SHORTEST_PAUSE_NANOS;
        LockSupport.unpark(pumping);
    }

    private void run(Pipe out, Pipe err, BooleanSupplier done, Deadline deadline)
            throws IOException, InterruptedException, TimeoutException {
        pumping = Thread.currentThread();
        // At the exit, the JDK takes these locks and reads the pipes into memory for as long as anything writes.
        synchronized (out.from()) {
            synchronized (err.from()) {
                boolean finished = false;
                try {
                    moveAll(out, err, done, deadline);
                    finished = true;
                } finally {
                    if (!finished) {
                        ProcessTree.end(process);
                    }
                    if (!process.isAlive()) {
                        out.from().close();
                        err.from().close();
                    }
                }
            }
        }
    }

    private void moveAll(Pipe out, Pipe err, BooleanSupplier done, Deadline deadline)
            throws IOException, InterruptedException, TimeoutException {
        while (true) {
            boolean isLast = !process.isAlive() || done.getAsBoolean();
            int moved = move(out) + move(err);
            if (Thread.interrupted() || ProcessTree.isExiting()) {
                throw new InterruptedException();
            }
            if (isLast) {
                return;
            }
            if (deadline.hasPassed()) {
                throw new TimeoutException();
            }
            if (moved > 0) {
                pause = SHORTEST_PAUSE_NANOS;
            } else {
                LockSupport.parkNanos(pause);
                long last = pause;
                pause = Math.min(LONGEST_PAUSE_NANOS, last + last / 4);
            }
        }
    }

    private int move(Pipe pipe) throws IOException {
        int waiting = pipe.from().available();
        int left = waiting;
        while (left > 0) {
            int count = pipe.from().readNBytes(buffer, 0, Math.min(left, buffer.length));
            if (count == 0) {
                break;
            }
            pipe.to().accept(buffer, count);
            left -= count;
        }
        return waiting;
    }
}
