package litmus.internal.grade;

import litmus.internal.assignment.CellCode;
import litmus.internal.assignment.MarkedCell;
import litmus.internal.assignment.Region;
import litmus.internal.source.Part;

/** A code cell of the master, with its regions and its parts. */
record MasterCell(MarkedCell marked, CellCode code) {
    /** Whether any line of the part is in such a region. */
    boolean touches(Region.Kind kind, Part part) {
        return marked.touches(kind, firstLine(part), code.lineOf(part.code().end() - 1));
    }

    boolean startsIn(Region.Kind kind, Part part) {
        return marked.touches(kind, firstLine(part), firstLine(part));
    }

    /** Counted from 0 in the cell. */
    int firstLine(Part part) {
        return code.lineOf(part.code().start());
    }
}
