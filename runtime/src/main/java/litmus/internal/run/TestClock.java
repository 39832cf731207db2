package litmus.internal.run;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import litmus.internal.stop.PausableClock;

/** How much of its time limit a test has used. Any thread may use it. */
public final class TestClock {
    private final AtomicLong startNanos = new AtomicLong(PausableClock.OF_CODE.nanoTime());
    private volatile Duration limit = Duration.ZERO;

    private volatile Optional<Duration> shorterLimit = Optional.empty();

    TestClock() {}

    /** A test that runs a JUnit class calls this before each method. */
    public void restart() {
        startNanos.set(PausableClock.OF_CODE.nanoTime());
    }

    /** Allows only this much more time, or with no value the whole limit again. */
    public void shortenTo(Optional<Duration> left) {
        shorterLimit = left.map(elapsed()::plus).filter(shorter -> limit.isZero() || shorter.compareTo(limit) < 0);
    }

    /** Leaves out time that Litmus itself has spent. */
    public void discount(long nanos) {
        startNanos.addAndGet(nanos);
    }

    public boolean isPastHalf() {
        return !limit.isZero() && elapsed().multipliedBy(2).compareTo(limit) > 0;
    }

    Duration elapsed() {
        return Duration.ofNanos(PausableClock.OF_CODE.nanoTime() - startNanos.get());
    }

    /** Zero means none. */
    Duration limit() {
        return limit;
    }

    Duration limitInForce() {
        return shorterLimit.orElse(limit);
    }

    void setLimit(Duration timeLimit) {
        limit = timeLimit;
    }
}
