package litmus.internal.result;

import litmus.result.Location;

/** The lines of a cell, which in a Markdown file are only some of the file's. */
public record LineRange(Location first, int count) {
    /**
     * Whether the location is in these lines. In a numbered cell any line counts, because the cell may be evaluated in
     * pieces that share its name.
     */
    public boolean contains(Location place) {
        boolean isInRange = place.line() >= first.line() && place.line() < first.line() + count;
        return place.sourceName().equals(first.sourceName()) && (isInRange || first.cell() > 0);
    }
}
