package litmus.result;

import java.util.Locale;

/** A test's verdict. */
public enum Status {
    PASSED("PASS"),
    FAILED("FAIL"),
    /** An unexpected exception, a compile error, a time-out or a panic. */
    ERROR("ERROR"),
    SKIPPED("SKIP"),
    /** The test needs a name that is not defined yet. */
    WAITING("WAIT"),
    /** The last verdict is about code that has changed. */
    STALE("STALE");

    private final String label;

    Status(String label) {
        this.label = label;
    }

    /** The word that starts the test's row in a table. */
    public String label() {
        return label;
    }

    /** The lower-case name, as in JSON. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether summaries and exit statuses count this as failed. */
    public boolean isRed() {
        return this != PASSED && this != SKIPPED;
    }
}
