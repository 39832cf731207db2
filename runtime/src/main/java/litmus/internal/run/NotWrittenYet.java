package litmus.internal.run;

/** A handout's stub was reached. */
public final class NotWrittenYet extends Error {
    private static final long serialVersionUID = 1L;

    public static final String MESSAGE = "not written yet";

    public NotWrittenYet() {
        super(MESSAGE);
    }
}
