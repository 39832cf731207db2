package litmus.tspec;

import java.time.Duration;

/** When a command's time is up. A limit of zero means never. */
record Deadline(Duration limit, long startNanos) {
    static Deadline after(Duration limit) {
        return new Deadline(limit, System.nanoTime());
    }

    boolean hasPassed() {
        return !limit.isZero() && limit.compareTo(Duration.ofNanos(System.nanoTime() - startNanos)) < 0;
    }
}
