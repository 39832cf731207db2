package litmus.internal.timing;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import litmus.display.DisplayData;
import litmus.internal.display.Displays;
import litmus.internal.run.Misuse;

/**
 * Warms code up, times it in rounds and shows the result. A cell's {@code %timeit f(x)} becomes
 *
 * <pre>{@code
 * Timing.run(0, 0, 1.0, timing$ -> { for (long left$ = timing$.start(); timing$.goesOn(left$); left$--) { f(x); } });
 * }</pre>
 */
public final class Timing {
    /** The name of the variable that counts a round's runs down, by which timed code is known. */
    public static final String COUNTER = "left$";

    private static final double ROUND_NANOS = 150e6;
    /** Short, so that the JIT compiles the round as a method, and not only its running loop. */
    private static final double WARM_UP_ROUND_NANOS = 100e3;

    private static final double CLOCK_STEP_NANOS = 100;
    private static final int USUAL_ROUNDS = 10;
    private static final int FEWEST_ROUNDS = 3;
    private static final double ENOUGH_NANOS = 5e9;

    /** Reading it keeps the JIT from moving work out of the loop, or from merging runs. */
    private volatile long floor;

    private long runs;
    private long start;
    private long nanos;

    /** One round: any set-up, and then the loop. */
    @FunctionalInterface
    public interface Round {
        void run(Timing timing) throws Throwable;
    }

    private Timing() {}

    /** With 0 for the runs in a round or for the rounds, they are chosen to suit the code's speed. */
    public static void run(long runs, int rounds, double warmUpSeconds, Round round) throws Throwable {
        Timing timing = new Timing();
        try {
            long perRound = timing.warmUp(round, runs, warmUpSeconds * 1e9);
            List<Double> nanosPerRun = new ArrayList<>();
            long begun = System.nanoTime();
            while (rounds > 0
                    ? nanosPerRun.size() < rounds
                    : wantsMore(nanosPerRun.size(), System.nanoTime() - begun)) {
                nanosPerRun.add((double) timing.time(round, perRound) / perRound);
            }
            Displays.publishNew(new DisplayData(Map.of(DisplayData.PLAIN, TimingText.of(nanosPerRun, perRound))));
        } finally {
            Blackhole.forget();
        }
    }

    /** Starts the clock, and gives the number of runs. */
    public long start() {
        start = System.nanoTime();
        return runs;
    }

    /** Stops the clock when no run is left. */
    public boolean goesOn(long left) {
        if (left > floor) {
            return true;
        }
        nanos = System.nanoTime() - start;
        return false;
    }

    private static boolean wantsMore(int rounds, long nanosSoFar) {
        return rounds < FEWEST_ROUNDS || (rounds < USUAL_ROUNDS && nanosSoFar < ENOUGH_NANOS);
    }

    /** Gives the number of runs for a round. A number that the user gave holds here too, as set-up may rely on it. */
    private long warmUp(Round round, long givenRuns, double warmUpNanos) throws Throwable {
        long begun = System.nanoTime();
        double lateNanos = 0;
        long lateRuns = 0;
        for (long count = 1; System.nanoTime() - begun < warmUpNanos || (givenRuns == 0 && lateRuns == 0); ) {
            // The code's speed is judged by the second half.
            if (System.nanoTime() - begun < warmUpNanos / 2) {
                lateNanos = 0;
                lateRuns = 0;
            }
            double taken = time(round, givenRuns > 0 ? givenRuns : count) + CLOCK_STEP_NANOS;
            lateNanos += taken;
            lateRuns += count;
            count = Math.max(1, Math.min(2 * count, (long) (count * WARM_UP_ROUND_NANOS / taken)));
        }
        return givenRuns > 0 ? givenRuns : roundNumberNear(lateRuns * ROUND_NANOS / lateNanos);
    }

    private static long roundNumberNear(double count) {
        return Math.max(1, BigDecimal.valueOf(count).round(new MathContext(2)).longValue());
    }

    private long time(Round round, long count) throws Throwable {
        runs = count;
        nanos = -1;
        round.run(this);
        if (nanos < 0) {
            throw new Misuse(
                    "Timed code cannot be left with return or break. Put it in a method, and time a call of that.");
        }
        return nanos;
    }
}
