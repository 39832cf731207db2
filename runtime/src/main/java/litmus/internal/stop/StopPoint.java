package litmus.internal.stop;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;

/**
 * The check that a session compiles into every loop and method. While nothing is being stopped it is an empty call
 * site, which the JIT removes.
 */
public final class StopPoint {
    private static final MethodHandle NOTHING = MethodHandles.empty(MethodType.methodType(void.class));
    private static final MutableCallSite SITE = new MutableCallSite(NOTHING);
    private static final MethodHandle POLL = SITE.dynamicInvoker();

    private static int armed;
    private static boolean wasArmed;
    private static boolean stopsAllCode;

    private StopPoint() {}

    public static void poll() throws Throwable {
        POLL.invokeExact();
    }

    /** Whether any code has had to be stopped in this JVM. */
    public static synchronized boolean wasEverArmed() {
        return wasArmed;
    }

    /** Has every poll on every thread end its code, or ends that. It is for a JVM that runs only a mutant. */
    public static synchronized void stopAllCode(boolean stops) {
        if (stops != stopsAllCode) {
            stopsAllCode = stops;
            retarget();
        }
    }

    static synchronized void arm() {
        wasArmed = true;
        if (armed++ == 0) {
            retarget();
        }
    }

    static synchronized void disarm() {
        if (--armed == 0) {
            retarget();
        }
    }

    private static void retarget() {
        try {
            SITE.setTarget(
                    stopsAllCode
                            ? MethodHandles.throwException(void.class, ControlSignal.class)
                                    .bindTo(new ControlSignal("stopped"))
                            : armed == 0
                                    ? NOTHING
                                    : MethodHandles.lookup()
                                            .findStatic(StoppableTask.class, "throwIfStopped", SITE.type()));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
        MutableCallSite.syncAll(new MutableCallSite[] {SITE});
    }
}
