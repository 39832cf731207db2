package litmus.internal.journal;

import java.util.Optional;
import litmus.internal.session.Cell;
import litmus.result.Location;
import litmus.session.CellError;

/** One run of a cell, filled in as the journal is read. Compare by identity. */
public final class JournalCell {
    private final Cell cell;
    Optional<CellError> error = Optional.empty();
    boolean isTestCell;
    String packageName = "";

    /** Whether the cell has been deleted, or has run again. */
    boolean isSuperseded;

    JournalCell(Cell cell) {
        this.cell = cell;
    }

    public Cell cell() {
        return cell;
    }

    public Optional<CellError> error() {
        return error;
    }

    /** How the code ended that has failed in it. */
    Action.Ending ending() {
        boolean isRepeatable = error.filter(found -> found.kind() == CellError.Kind.EXCEPTION
                        || found.kind() == CellError.Kind.CHECK
                        || found.name().equals("CommandFailed"))
                .isPresent();
        return isRepeatable ? Action.Ending.FAILED : Action.Ending.CUT_SHORT;
    }

    /** That of its own {@code %package}, or of the last one that ran before it. */
    public String packageName() {
        return packageName;
    }

    /** For the names of methods and classes, as in {@code cell3}. */
    public String label() {
        Location start = cell.start();
        return start.cell() > 0 ? "cell" + start.cell() : "line" + start.line();
    }
}
