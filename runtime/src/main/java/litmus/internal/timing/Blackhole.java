package litmus.internal.timing;

import org.jspecify.annotations.Nullable;

/** Takes values in a way that the JIT cannot see through, so that it must compute them. */
public final class Blackhole {
    // The two of a pair never equal one value, which the JIT cannot know.
    private static volatile long oneLong = 1;
    private static volatile long otherLong = 2;

    private static int objects;

    @SuppressWarnings("UnusedVariable") // That it could be read is enough.
    private static @Nullable Object escaped;

    private Blackhole() {}

    public static void consume(long value) {
        if (((value ^ oneLong) | (value ^ otherLong)) == 0) {
            throw new AssertionError();
        }
    }

    public static void consume(double value) {
        consume(Double.doubleToRawLongBits(value));
    }

    public static void consume(boolean value) {
        consume(value ? 1 : 0);
    }

    /** An object that may be stored must really be made. Storing each would time the garbage collector's barriers. */
    public static void consume(@Nullable Object value) {
        if ((objects++ & 1023) == 0) {
            escaped = value;
        }
    }

    static void forget() {
        escaped = null;
    }
}
