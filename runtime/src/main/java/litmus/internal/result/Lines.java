package litmus.internal.result;

import litmus.result.Location;

/** The lines of a cell, which in a Markdown file are only some of the file's. */
public record Lines(Location first, int count) {
    /** A numbered cell has its source name to itself, even if it is evaluated piece by piece. */
    public boolean hold(Location place) {
        boolean isInRange = place.line() >= first.line() && place.line() < first.line() + count;
        return place.sourceName().equals(first.sourceName()) && (isInRange || first.cell() > 0);
    }
}
