package litmus.internal.trace;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import litmus.internal.run.RunningTests;
import litmus.internal.run.TestRun;

/** How much one trace may still record. A <em>unit</em> is a row of a table. Every thread draws on the same limits. */
final class TraceLimits {
    /** How often one line of a call gets a row, and how many calls one row keeps. */
    static final int TURNS = 25;

    static final int DEPTH = 40;
    /** Its line in the tree, and the first two rows of its table. */
    static final int UNITS_OF_CALL = 3;

    private static final int KEPT_UNITS = 3_000;
    private static final int RESERVED_UNITS = 1_000;
    private static final int FEWEST_DETAILED_UNITS = 100;
    private static final int TRIAL_UNITS = 30_000;
    private static final int UNITS_OF_ONE_TRIAL = 200;
    private static final Duration TIME_FOR_TRIALS = Duration.ofSeconds(2);
    private static final Duration TIME = Duration.ofSeconds(5);

    private final AtomicInteger kept = new AtomicInteger(KEPT_UNITS);
    /** For the calls in folded lines, which are recorded in case they lead to a failure, and otherwise dropped. */
    private final AtomicInteger trials = new AtomicInteger(TRIAL_UNITS);

    private final AtomicLong nanos = new AtomicLong();
    private volatile String whyStopped = "";

    /** A call's share, on which its callees draw too. */
    final class Share {
        private final AtomicInteger pool;
        private int detailed;

        private Share(AtomicInteger pool, int detailed) {
            this.pool = pool;
            this.detailed = detailed;
        }

        boolean hasRoom() {
            return pool.get() > 0 && !isStopped();
        }

        /** If not, a new call has its arguments and its result, but its lines are folded. */
        boolean allowsDetail() {
            return detailed > 0 && hasRoom();
        }

        void spend(int units) {
            detailed -= units;
            pool.addAndGet(-units);
        }

        /** Half of what is left, so that one deep recursion leaves room for the lines after it. */
        Share forNextCall() {
            return pool.equals(kept) ? share() : this;
        }
    }

    Share share() {
        return new Share(kept, Math.max(FEWEST_DETAILED_UNITS, (kept.get() - RESERVED_UNITS) / 2));
    }

    Share trialShare() {
        return new Share(trials, UNITS_OF_ONE_TRIAL);
    }

    boolean allowsTrial() {
        return trials.get() > 0 && nanos.get() < TIME_FOR_TRIALS.toNanos() && !isStopped();
    }

    /** What leads to a failure is kept even when there is no room left, but not without end. */
    boolean keepForFailure(int units) {
        if (kept.get() <= -RESERVED_UNITS) {
            return false;
        }
        kept.addAndGet(-units);
        return true;
    }

    /** Does some of the recording, which must neither fail the user's code nor count against a test's time. */
    void record(Runnable work) {
        long start = System.nanoTime();
        try {
            work.run();
        } catch (RuntimeException | LinkageError | VirtualMachineError e) {
            stop("Recording stopped early, after " + e.getClass().getSimpleName() + " in Litmus. The code ran on.");
        }
        long spent = System.nanoTime() - start;
        if (nanos.addAndGet(spent) > TIME.toNanos()) {
            stop("Recording stopped after " + TIME.toSeconds() + " seconds. The code ran on.");
        }
        TestRun run = RunningTests.streamOwner();
        if (run != null) {
            run.clock().discount(spent);
        }
    }

    boolean isStopped() {
        return !whyStopped.isEmpty();
    }

    String whyStopped() {
        return whyStopped;
    }

    void stop(String why) {
        if (!isStopped()) {
            whyStopped = why;
        }
    }
}
