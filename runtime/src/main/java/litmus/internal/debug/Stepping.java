package litmus.internal.debug;

import litmus.internal.debug.DebugRequest.Motion;
import litmus.internal.step.StepFrame;
import litmus.internal.step.StepMethod;
import org.jspecify.annotations.Nullable;

/** A step that one thread is taking. Only that thread uses it. */
final class Stepping {
    private final Thread thread = Thread.currentThread();
    private Motion motion;
    private @Nullable StepFrame frame;
    /** A lambda that has just returned. Whatever called it may call it again, and the user is still in it. */
    private @Nullable StepMethod lambda;

    /** With no frame, the step ends at the next line. */
    Stepping(Motion motion, @Nullable StepFrame from) {
        this.motion = from == null ? Motion.IN : motion;
        this.frame = from == null ? null : PausedFrame.whole(from);
    }

    boolean isOfThisThread() {
        return thread.equals(Thread.currentThread());
    }

    boolean endsAtLineOf(StepFrame reached) {
        return motion == Motion.IN
                || (motion == Motion.OVER
                        && (PausedFrame.whole(reached).equals(frame)
                                || reached.method().equals(lambda)));
    }

    /** Whether the step ends in the middle of the caller's line, as this call returns. */
    boolean endsOnLeaving(StepFrame left, boolean hasReturned) {
        if (!left.equals(frame)) {
            return false;
        }
        StepFrame caller = left.caller();
        boolean mayBeCalledAgain = left.method().kind() == StepMethod.Kind.LAMBDA && motion != Motion.OUT;
        frame = caller == null ? null : PausedFrame.whole(caller);
        lambda = mayBeCalledAgain ? left.method() : null;
        if (caller == null) {
            // The cell's next statement and the test's next section are calls of their own.
            motion = motion == Motion.OUT ? Motion.CONTINUE : Motion.IN;
        } else if (motion == Motion.OUT) {
            motion = Motion.OVER;
        }
        return hasReturned && caller != null && !mayBeCalledAgain;
    }
}
