package litmus.internal.run;

import org.jspecify.annotations.Nullable;

/** Memory that is let go of when the heap is full, to leave room for saying so and for the cell that frees it. */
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
                // It is of no use to take the last of the room.
                byte[] unused = new byte[BYTES];
            } catch (OutOfMemoryError stillFull) {
                held = null;
            }
        }
    }

    /** Lets it go if {@code thrown} says that memory ran out, and says whether it does. */
    public static boolean releaseFor(Throwable thrown) {
        boolean ranOut = OUT_OF_MEMORY.isInstance(thrown);
        if (ranOut) {
            held = null;
        }
        return ranOut;
    }
}
