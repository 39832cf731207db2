package litmus.internal.stop;

/** Unwinds the user's code. Its cause is recorded before it is thrown, so catching it changes no verdict. */
public final class ControlSignal extends Error {
    private static final long serialVersionUID = 1L;

    public ControlSignal(String reason) {
        super(reason, null, false, false);
    }
}
