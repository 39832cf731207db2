package litmus.internal.assignment;

/**
 * Lines of a cell that students do not get.
 *
 * @param begin the index, from 0, of its opening marker's line
 * @param end the index of its closing marker's line
 * @param isMarked false for the whole of an nbgrader solution cell, whose markers would lie just outside it
 */
public record Region(Kind kind, int begin, int end, boolean isMarked) {
    /** What the lines hold. */
    public enum Kind {
        SOLUTION,
        HIDDEN_TESTS,
        MARK_SCHEME;

        /** What follows BEGIN and END in its markers, such as {@code HIDDEN TESTS}. */
        String markerText() {
            return name().replace('_', ' ');
        }
    }

    /** The lines of its markers count too. */
    boolean contains(int line) {
        return isMarked ? begin <= line && line <= end : begin < line && line < end;
    }
}
