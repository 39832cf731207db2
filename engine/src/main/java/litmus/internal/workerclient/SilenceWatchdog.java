package litmus.internal.workerclient;

import java.time.Duration;

/** Gives up on a worker that stays silent long past a test's time limit, as when it is out of memory. Run it while waiting. */
public final class SilenceWatchdog implements Runnable {
    private static final Duration GRACE = Duration.ofSeconds(10);

    private final WorkerClient worker;
    private final Duration limit;
    private final long start;

    /** @param limit that of a test which has just started; zero means none */
    public SilenceWatchdog(WorkerClient worker, Duration limit) {
        this.worker = worker;
        this.limit = limit;
        this.start = worker.clock().nanoTime();
    }

    /** @throws WorkerLost once the time is up */
    @Override
    public void run() {
        if (!limit.isZero()
                && Duration.ofNanos(worker.clock().nanoTime() - start).compareTo(limit.plus(GRACE)) > 0) {
            throw worker.abandon("The test timed out and its JVM no longer answered, so that was replaced.");
        }
    }
}
