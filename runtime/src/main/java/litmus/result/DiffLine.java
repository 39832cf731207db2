package litmus.result;

/** One line of a difference between what was expected and what happened. */
public record DiffLine(Kind kind, String text) {
    /** Which side holds the line. */
    public enum Kind {
        SAME(' '),
        /** Only in the expected value, which in a comparison is the right-hand side. */
        EXPECTED('-'),
        /** Only in the actual value. */
        ACTUAL('+'),
        /** Stands for lines left out; its text says how many. */
        GAP('@');

        private final char mark;

        Kind(char mark) {
            this.mark = mark;
        }

        public char mark() {
            return mark;
        }
    }
}
