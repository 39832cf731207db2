package litmus.internal.tspec.syntax;

/** A position at the start of a line of a spec. */
final class LineCursor {
    private static final String BYTE_ORDER_MARK = Bytes.utf8("\uFEFF").octets();

    private final String source;
    private int offset;
    private int line;

    LineCursor(Bytes source) {
        this.source = source.octets();
        this.offset = this.source.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0;
    }

    String source() {
        return source;
    }

    int offset() {
        return offset;
    }

    /** How many lines lie before it. */
    int line() {
        return line;
    }

    boolean atEnd() {
        return offset == source.length();
    }

    String peek() {
        return lineAt(offset);
    }

    String take() {
        String text = peek();
        moveTo(lineAfter(offset));
        return text;
    }

    /** Moves forwards to an offset. */
    void moveTo(int target) {
        for (; offset < target; offset++) {
            if (source.charAt(offset) == '\n') {
                line++;
            }
        }
    }

    /** Without its line end, whether that is LF or CRLF. */
    String lineAt(int start) {
        int newline = source.indexOf('\n', start);
        int end = newline < 0 ? source.length() : newline;
        while (end > start && source.charAt(end - 1) == '\r') {
            end--;
        }
        return source.substring(start, end);
    }

    int lineAfter(int start) {
        int newline = source.indexOf('\n', start);
        return newline < 0 ? source.length() : newline + 1;
    }
}
