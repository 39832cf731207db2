package litmus.internal.result;

import litmus.result.Location;

/** Some lines of a cell or a file, such as those of one fence in Markdown. */
public record LineRange(Location first, int count) {
    /** Both ends count. */
    public static LineRange between(Location first, Location last) {
        return new LineRange(first, last.line() - first.line() + 1);
    }

    /**
     * Whether the location is in these lines. In a numbered cell any line counts, because the cell may be evaluated in
     * pieces that share its name.
     */
    public boolean contains(Location place) {
        return containsLine(place) || (first.cell() > 0 && place.sourceName().equals(first.sourceName()));
    }

    /** As {@link #contains}, but only these very lines count. */
    public boolean containsLine(Location place) {
        return place.sourceName().equals(first.sourceName())
                && place.line() >= first.line()
                && place.line() < first.line() + count;
    }
}
