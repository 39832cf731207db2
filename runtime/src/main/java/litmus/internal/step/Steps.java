package litmus.internal.step;

import java.util.Arrays;
import java.util.stream.Stream;
import litmus.result.Failure;
import org.jspecify.annotations.Nullable;

/** The listeners to probed code. */
public final class Steps {
    static final StepListener[] NOBODY = {};
    static final ThreadLocal<@Nullable StepFrame> INNERMOST = new ThreadLocal<>();

    private static volatile StepListener[] listeners = NOBODY;

    private Steps() {}

    /** The listener hears of the calls that start from now on. */
    public static synchronized void add(StepListener listener) {
        listeners = with(listeners, listener);
    }

    /** The listener still hears of the calls that it has been following. */
    public static synchronized void remove(StepListener listener) {
        listeners = without(listeners, listener);
    }

    public static boolean haveListeners() {
        return listeners.length > 0;
    }

    /** The innermost call on this thread that any listener follows. */
    public static @Nullable StepFrame currentFrame() {
        return INNERMOST.get();
    }

    /** The first thing that a probed method calls. With no frame, it calls nothing more. */
    public static @Nullable StepFrame enter(Class<?> owner, String facts) {
        StepListener[] all = listeners;
        StepListener[] following = NOBODY;
        for (StepListener listener : all) {
            if (listener.wantsCall()) {
                following = all.length == 1 ? all : with(following, listener);
            }
        }
        return following.length == 0 ? null : new StepFrame(StepMethod.of(owner, facts), INNERMOST.get(), following);
    }

    public static void checkFailed(Failure failure) {
        for (StepListener listener : listeners) {
            listener.checkFailed(failure);
        }
    }

    public static void printed(byte[] bytes, int offset, int length) {
        for (StepListener listener : listeners) {
            listener.printed(bytes, offset, length);
        }
    }

    static StepListener[] without(StepListener[] some, StepListener listener) {
        return Stream.of(some).filter(each -> !each.equals(listener)).toArray(StepListener[]::new);
    }

    private static StepListener[] with(StepListener[] some, StepListener listener) {
        StepListener[] more = Arrays.copyOf(some, some.length + 1);
        more[some.length] = listener;
        return more;
    }
}
