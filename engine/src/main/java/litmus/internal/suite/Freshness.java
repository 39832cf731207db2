package litmus.internal.suite;

import litmus.internal.replay.RefreshRemedy;

/** Whether a test's last result is about the code as it now is and, if not, what will bring it up to date. */
sealed interface Freshness {
    /** The result is the one that a fresh run would give. */
    record Current() implements Freshness {}

    /**
     * The test runs as soon as it can.
     *
     * @param cause the id of a definition that has changed, or a phrase such as "its chapter"; may be empty
     * @param remedy for a test whose set-up could not be rebuilt
     */
    record Due(String cause, RefreshRemedy remedy) implements Freshness {
        Due(String cause) {
            this(cause, RefreshRemedy.NONE);
        }
    }

    /** The test waits for a change or for the user. Otherwise every later cell would hang on it again. */
    record Interrupted() implements Freshness {}

    /** Only running the test's own cell again helps. */
    record CellOutdated(String reason) implements Freshness {}
}
