package litmus.internal.source;

import java.util.List;
import litmus.result.Location;

/**
 * A stretch of the user's text.
 *
 * @param start the offset of its first {@code char}, from 0
 * @param end the offset just after its last, which equals {@code start} for a bare position
 */
public record SourceSpan(Source source, int start, int end) {
    public SourceSpan {
        if (start < 0 || end < start) {
            throw new IllegalArgumentException("A span cannot run from " + start + " to " + end);
        }
    }

    /** The cell or file, and the line, in which it starts. */
    public Location location() {
        return source.locate(start);
    }

    /** Of its start, in {@code char}s from 1. */
    public int column() {
        return source.column(start);
    }

    public boolean contains(SourceSpan other) {
        return start <= other.start && other.start < end;
    }

    /** The line in which it starts, and a line with a caret under its start. */
    public List<String> caret() {
        return source.caret(start);
    }
}
