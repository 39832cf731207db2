package litmus.internal.mutant;

import java.util.BitSet;
import litmus.internal.stop.StopPoint;

/**
 * What mutated code asks before each change that it could make. It also counts those questions, which measures the work
 * of a test in a way that does not depend on the machine or its load.
 */
public final class MutantSwitch {
    /** In place of a mutant's number: the code runs as it is written, and notes which mutants it reaches. */
    public static final int NONE = -1;

    // These are read in the user's hottest loops, and are set before the threads that read them start.
    private static int active = NONE;
    private static boolean[] reached = new boolean[0];
    private static long steps;
    private static long stepLimit = Long.MAX_VALUE;

    private static volatile boolean isInTrial;
    private static volatile boolean hasFailed;
    private static volatile String overrun = "";

    private MutantSwitch() {}

    public static boolean isOn(int mutant) {
        if (++steps > stepLimit) {
            giveUp("It seems to loop for ever.");
        }
        if (active == NONE && mutant < reached.length) {
            reached[mutant] = true;
        }
        return active == mutant;
    }

    /** Makes a statement of a choice between two assignments. */
    public static void discard(double value) {}

    public static void discard(boolean value) {}

    public static void discard(Object value) {}

    /** Takes one of {@code count} mutants or {@link #NONE}, and how many steps each test may take. */
    public static void begin(int mutant, int count, long limit) {
        active = mutant;
        reached = new boolean[mutant == NONE ? count : 0];
        steps = 0;
        stepLimit = limit;
        hasFailed = false;
        overrun = "";
        isInTrial = true;
    }

    public static void end() {
        isInTrial = false;
        hasFailed = false;
    }

    /** The numbers of the mutants that have been reached since the last call, if none is on. */
    public static BitSet takeReached() {
        BitSet numbers = new BitSet();
        for (int mutant = 0; mutant < reached.length; mutant++) {
            if (reached[mutant]) {
                reached[mutant] = false;
                numbers.set(mutant);
            }
        }
        return numbers;
    }

    /** Whether only a test's verdict is wanted, and not the best account of its failure. */
    public static boolean isInTrial() {
        return isInTrial;
    }

    /** The steps since the last call. */
    public static long takeSteps() {
        long taken = steps;
        steps = 0;
        return taken;
    }

    /** Cuts short the other tests of a JUnit class, since one failure settles a mutant. */
    public static void noteFailure() {
        if (isInTrial && active != NONE) {
            hasFailed = true;
            StopPoint.stopAllCode(true);
        }
    }

    public static boolean hasFailed() {
        return hasFailed;
    }

    /** Stops all the user's code, for this reason. */
    public static synchronized void giveUp(String reason) {
        if (isInTrial && !hasFailed && overrun.isEmpty()) {
            overrun = reason;
            StopPoint.stopAllCode(true);
        }
    }

    /** Why the code was stopped, or an empty text. */
    public static String overrun() {
        return overrun;
    }
}
