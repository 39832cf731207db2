package litmus.internal.run;

/** Thrown by a stub that stands for code which a student has yet to write. */
public final class NotWrittenYet extends Error {
    private static final long serialVersionUID = 1L;

    public static final String MESSAGE = "not written yet";

    public NotWrittenYet() {
        super(MESSAGE);
    }
}
