package litmus.internal.step;

import litmus.result.Failure;
import org.jspecify.annotations.Nullable;

/** Hears what probed code does. Each method is called on the thread of that code, with no lock held, and may block. */
public interface StepListener {
    /** Asked as any method starts, on any thread. If not, the listener hears nothing of this call. Its callees ask again. */
    boolean wantsCall();

    /** The parameters have their values. One call of {@link #returned} or {@link #threw} follows. */
    void entered(StepFrame frame);

    /** A line is about to run: another than before, or the same one for the next turn of a loop. */
    void line(StepFrame frame);

    void returned(StepFrame frame, @Nullable Object value);

    /** An exception leaves the method. */
    void threw(StepFrame frame, Throwable thrown);

    /** The user's {@code catch}, or a check, takes an exception. The frame is still at the line that threw. */
    default void caught(StepFrame frame, Throwable thrown) {}

    /** A {@code finally} block is about to run for an exception. The frame is still at the line that threw. */
    default void unwinding(StepFrame frame, Throwable thrown) {}

    /** A check starts to evaluate its operands. */
    default void checking(StepFrame frame) {}

    /** A check on this thread has failed, and the failure counts. */
    default void checkFailed(Failure failure) {}

    /** The call is about to use a static field, such as a cell's variable, for the first time. Its class is initialized. */
    default void usesField(StepFrame frame, Class<?> owner, String name) {}

    /** This thread is writing these bytes of UTF-8 to standard output or error, and holds the stream's lock. */
    default void printed(byte[] bytes, int offset, int length) {}
}
