package litmus.internal.worker;

import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import litmus.internal.stop.ControlSignal;
import org.jspecify.annotations.Nullable;

/**
 * Stops replayed set-up and side runs just before they have an effect outside the session. The host rewrites the few JDK methods through
 * which such effects pass, so that each calls this first.
 */
public final class EffectGuard implements BiConsumer<String, Object> {
    private static final Set<StandardOpenOption> WRITING =
            EnumSet.of(StandardOpenOption.WRITE, StandardOpenOption.APPEND, StandardOpenOption.DELETE_ON_CLOSE);
    /** The bit for "rw" in the mode with which {@code RandomAccessFile} opens its file. */
    private static final int READ_WRITE = 2;

    private static volatile @Nullable Consumer<String> inEveryThread;
    private static volatile boolean isMutantOn;

    /** For the worker of a project's own tests: has every effect refused, and told to {@code listener}. Null ends that. */
    static void forbidEverywhere(@Nullable Consumer<String> listener) {
        inEveryThread = listener;
    }

    /** While a mutant is on, even a thread that has outlived its test or its copy may have no effect. */
    static void forbidForMutant(boolean isOn) {
        isMutantOn = isOn;
    }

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
        Consumer<String> listener = inEveryThread;
        if (copy != null && !isInitializing(EffectGuard::mustStartWhole)) {
            throw copy.refuse(effect);
        } else if (listener != null && !isInitializing(type -> !(type.getClassLoader() instanceof ProjectTestLoader))) {
            listener.accept(effect);
            throw new ControlSignal(effect);
        } else if (isMutantOn && listener == null && !isInitializing(EffectGuard::mustStartWhole)) {
            throw new ControlSignal(effect);
        }
    }

    /** The JDK's classes, and Mockito's, which start a program once to attach their agent. */
    private static boolean mustStartWhole(Class<?> type) {
        return type.getModule().isNamed() || type.getName().startsWith("org.mockito.");
    }

    /** Whether a class that outlives the run is being initialized. Throwing there would make it unusable for good. */
    private static boolean isInitializing(Predicate<Class<?>> outlivesTheRun) {
        return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> frames.anyMatch(frame ->
                        frame.getMethodName().equals("<clinit>") && outlivesTheRun.test(frame.getDeclaringClass())));
    }
}
