package litmus.internal.suite;

import java.util.Map;
import litmus.internal.session.Cell;

/** Whether a test's last result is about the code as it now is and, if not, what will bring it up to date. */
sealed interface Freshness {
    /** The result is the one that a fresh run would give. */
    record Current() implements Freshness {}

    /**
     * The test runs as soon as it can.
     *
     * @param cause the id of a definition that has changed, or a phrase such as "its chapter"; may be empty
     * @param cellsToRefresh if its set-up could not be rebuilt, the cells that {@code %refresh} runs, by their positions
     */
    record Due(String cause, Map<Long, Cell> cellsToRefresh) implements Freshness {
        Due(String cause) {
            this(cause, Map.of());
        }
    }

    /** The test waits for a change or for the user. Otherwise every later cell would hang on it again. */
    record Interrupted() implements Freshness {}

    /** Only running the test's own cell again helps. */
    record CellOutdated(String reason) implements Freshness {}
}
