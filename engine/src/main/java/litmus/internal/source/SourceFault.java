package litmus.internal.source;

/** A mistake in a cell that Litmus finds before javac sees it. */
public final class SourceFault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int offset;
    private final boolean unfinished;

    public SourceFault(int offset, String message) {
        this(offset, message, false);
    }

    SourceFault(int offset, String message, boolean unfinished) {
        super(message, null, false, false);
        this.offset = offset;
        this.unfinished = unfinished;
    }

    /** Whether more text could mend it. */
    public boolean isUnfinished() {
        return unfinished;
    }

    public Problem in(Source source) {
        return new Problem(source.at(offset), String.valueOf(getMessage()), "");
    }
}
