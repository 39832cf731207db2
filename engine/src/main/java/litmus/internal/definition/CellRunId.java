package litmus.internal.definition;

import java.util.Optional;

/**
 * One run of a cell.
 *
 * @param cellId the front end's name for the cell, if it gave one
 * @param serial grows with every cell that the session runs
 */
public record CellRunId(Optional<String> cellId, int serial) {
    /** Whether the two are known to be runs of one cell. */
    public boolean isSameCell(CellRunId other) {
        return serial == other.serial || (cellId.isPresent() && cellId.equals(other.cellId));
    }
}
