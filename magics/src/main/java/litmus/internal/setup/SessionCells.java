package litmus.internal.setup;

import java.util.Optional;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.session.Cell;

/** Makes the cells of a file into cells for a session. */
public final class SessionCells {
    private SessionCells() {}

    /** With an id that no other cell of the file has. */
    public static Cell of(NotebookCell cell) {
        return new Cell(cell.source(), cell.start(), Optional.of("cell-" + cell.index()));
    }
}
