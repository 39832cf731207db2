package litmus.internal.run;

import java.util.Arrays;
import java.util.BitSet;

/** Which methods of a project have run. Each calls {@link #note} with its number when it starts. */
public final class ExecutedMethods {
    private static final BitSet SINCE_TAKEN = new BitSet();
    private static final BitSet IN_INITIALIZERS = new BitSet();

    /** Read without the lock, so that a method which has been noted costs one look. */
    private static boolean[] isNoted = new boolean[1024];
    /** One that throws never ends, which only makes more methods count. */
    private static int openInitializers;

    private ExecutedMethods() {}

    public static void note(int method) {
        boolean[] noted = isNoted;
        if (method >= noted.length || !noted[method]) {
            noteFirst(method);
        }
    }

    public static synchronized void beginInitializer() {
        openInitializers++;
        Arrays.fill(isNoted, false);
    }

    public static synchronized void endInitializer() {
        openInitializers = Math.max(0, openInitializers - 1);
    }

    /** Those that have run since the last call. */
    public static synchronized BitSet take() {
        BitSet taken = (BitSet) SINCE_TAKEN.clone();
        SINCE_TAKEN.clear();
        Arrays.fill(isNoted, false);
        return taken;
    }

    /** Those that have ever run for a static initializer. Static fields may hold on to what they gave. */
    public static synchronized BitSet inInitializers() {
        return (BitSet) IN_INITIALIZERS.clone();
    }

    /** For when the classes are loaded anew. */
    public static synchronized void abandonInitializers() {
        openInitializers = 0;
    }

    private static synchronized void noteFirst(int method) {
        SINCE_TAKEN.set(method);
        if (openInitializers > 0) {
            IN_INITIALIZERS.set(method);
        }
        if (method >= isNoted.length) {
            isNoted = Arrays.copyOf(isNoted, 2 * method);
        }
        isNoted[method] = true;
    }
}
