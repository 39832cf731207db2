package litmus.export.story;

import java.util.Optional;
import litmus.result.Location;
import litmus.session.Cell;
import litmus.session.CellError;

/** One run of a cell, filled in as the journal is read. */
public final class CellRun {
    public final Cell cell;
    Optional<CellError> error = Optional.empty();
    boolean isTestCell;
    /** Whether the cell has been deleted, or has run again. */
    boolean isSuperseded;

    CellRun(Cell cell) {
        this.cell = cell;
    }

    /** For the names of methods and classes, as in {@code cell3}. */
    public String label() {
        Location start = cell.start();
        return start.cell() > 0 ? "cell" + start.cell() : "line" + start.line();
    }
}
