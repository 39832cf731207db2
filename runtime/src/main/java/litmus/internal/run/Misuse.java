package litmus.internal.run;

/** The test language was used wrongly, or past a limit. The message shows the right form. */
public final class Misuse extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Misuse(String message) {
        super(message);
    }
}
