package litmus.internal.session;

/** Whether text is ready to evaluate. */
public enum Completeness {
    COMPLETE,
    INCOMPLETE,
    /** No further text could make it valid. */
    INVALID
}
