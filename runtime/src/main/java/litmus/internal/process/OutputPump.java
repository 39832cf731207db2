package litmus.internal.process;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * Copies a process's stdout and stderr into sinks, on the calling thread. It polls and never blocks in a read, because
 * a pipe stays open for as long as a background child holds it. Whatever is written after the process ends is dropped.
 */
public final class OutputPump {
    private static final long SHORTEST_PAUSE_NANOS = 20_000;
    private static final long LONGEST_PAUSE_NANOS = 5_000_000;

    private final Process process;
    private final byte[] buffer = new byte[1 << 16];

    public OutputPump(Process process) {
        this.process = process;
    }

    /** Returns when the process has ended or {@code done} is true. If it throws, it has ended the process tree. */
    public void run(ByteSink out, ByteSink err, BooleanSupplier done, Deadline deadline)
            throws IOException, InterruptedException, TimeoutException {
        InputStream stdout = process.getInputStream();
        InputStream stderr = process.getErrorStream();
        // Holding these locks stops the JDK from draining the pipes into memory when the process exits, which a
        // background child could make endless.
        synchronized (stdout) {
            synchronized (stderr) {
                boolean finished = false;
                try {
                    moveAll(out, err, done, deadline);
                    finished = true;
                } finally {
                    if (!finished) {
                        ProcessTree.end(process);
                    }
                    if (!process.isAlive()) {
                        stdout.close();
                        stderr.close();
                    }
                }
            }
        }
    }

    private void moveAll(ByteSink out, ByteSink err, BooleanSupplier done, Deadline deadline)
            throws IOException, InterruptedException, TimeoutException {
        long pause = SHORTEST_PAUSE_NANOS;
        while (true) {
            boolean isLast = !process.isAlive() || done.getAsBoolean();
            int moved = move(process.getInputStream(), out) + move(process.getErrorStream(), err);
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
                pause = Math.min(LONGEST_PAUSE_NANOS, pause + pause / 4);
            }
        }
    }

    private int move(InputStream from, ByteSink to) throws IOException {
        int waiting = from.available();
        int left = waiting;
        while (left > 0) {
            int count = from.readNBytes(buffer, 0, Math.min(left, buffer.length));
            if (count == 0) {
                break;
            }
            to.accept(buffer, count);
            left -= count;
        }
        return waiting;
    }
}
