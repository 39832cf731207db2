package litmus.internal.worker;

import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Stops replayed set-up just before it has an effect outside the session. The host rewrites the few JDK methods through
 * which such effects pass, so that each calls this first.
 */
public final class EffectGuard implements BiConsumer<String, Object> {
    private static final Set<StandardOpenOption> WRITING =
            EnumSet.of(StandardOpenOption.WRITE, StandardOpenOption.APPEND, StandardOpenOption.DELETE_ON_CLOSE);
    /** The bit for "rw" in the mode with which {@code RandomAccessFile} opens its file. */
    private static final int READ_WRITE = 2;

    /**
     * Called by the rewritten methods.
     *
     * @param effect what the method does, as in "writes a file"
     * @param mode how it opens a file, for a method that may only be reading
     */
    @Override
    public void accept(String effect, Object mode) {
        boolean onlyReads = mode instanceof Set<?> options
                ? Collections.disjoint(options, WRITING)
                : mode instanceof Integer bits && (bits & READ_WRITE) == 0;
        if (!onlyReads) {
            forbidInSetUp(effect);
        }
    }

    static void forbidInSetUp(String effect) {
        FreshCopy copy = FreshCopy.replayingOnThisThread();
        if (copy != null && !isJdkStartingUp()) {
            throw copy.refuse(effect);
        }
    }

    /**
     * Whether a JDK class is being initialized. Throwing there would make that class unusable in the user's session
     * too.
     */
    private static boolean isJdkStartingUp() {
        return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> frames.anyMatch(frame -> frame.getMethodName().equals("<clinit>")
                        && frame.getDeclaringClass().getModule().isNamed()));
    }
}
