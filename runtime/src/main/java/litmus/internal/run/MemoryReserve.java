package litmus.internal.run;

import org.jspecify.annotations.Nullable;

/**
 * Spare memory that is released when the heap is full, so that there is room to report the error and to run a cell that
 * frees more.
 */
public final class MemoryReserve {
    private static final int BYTES = 1 << 20;

    // Looking a class up takes memory, so this one is looked up while there is some.
    private static final Class<?> OUT_OF_MEMORY = OutOfMemoryError.class;

    private static volatile byte @Nullable [] held;

    private MemoryReserve() {}

    /** Sets the memory aside, unless it already is or the heap is still too full. */
    public static void hold() {
        if (held == null) {
            try {
                held = new byte[BYTES];
                // Keeps the reserve only if as much again is still free.
                byte[] unused = new byte[BYTES];
            } catch (OutOfMemoryError stillFull) {
                held = null;
            }
        }
    }

    /** Releases the reserve and returns true if {@code thrown} is an {@link OutOfMemoryError}. */
    public static boolean releaseFor(Throwable thrown) {
        boolean ranOut = OUT_OF_MEMORY.isInstance(thrown);
        if (ranOut) {
            held = null;
        }
        return ranOut;
    }
}
