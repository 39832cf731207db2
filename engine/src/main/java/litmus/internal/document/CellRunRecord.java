package litmus.internal.document;

import java.util.List;
import java.util.Optional;
import litmus.internal.compile.Usage;
import litmus.internal.session.Cell;
import litmus.session.CellError;

/**
 * The last run of a cell.
 *
 * @param turn grows with each run of any cell
 * @param error how the cell's own code failed; red tests do not count
 * @param plainCode its statements and initializers, in order
 */
record CellRunRecord(Cell cell, long turn, Optional<CellError.Kind> error, List<PlainUse> plainCode) {
    /**
     * What one statement or initializer used.
     *
     * @param offset its position, less the start of its cell
     * @param line where it, or the magic that brought it, stands in the cell
     */
    record PlainUse(Usage usage, long offset, int line) {}

    boolean wasCutShort() {
        return error.filter(kind -> kind == CellError.Kind.INTERRUPTED || kind == CellError.Kind.TIMEOUT)
                .isPresent();
    }
}
