package litmus.internal.source;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Generated Java that remembers where in the user's text each of its characters came from. */
public final class JavaText {
    private final Source source;
    private final StringBuilder text = new StringBuilder();
    private final NavigableMap<Integer, Origin> origins = new TreeMap<>();

    /** All of an invented stretch points at one offset. */
    private record Origin(int offset, boolean copied) {}

    public JavaText(Source source) {
        this.source = source;
    }

    /** Adds text that the user did not write, and blames {@code offset} for any error in it. */
    public JavaText add(String invented, int offset) {
        origins.put(text.length(), new Origin(offset, false));
        text.append(invented);
        return this;
    }

    public JavaText copy(int start, int end) {
        if (start < end) {
            origins.put(text.length(), new Origin(start, true));
            text.append(source.text(), start, end);
        }
        return this;
    }

    /** A copy with more text. Each insertion goes by an offset in the user's text, at which something starts or ends. */
    public JavaText with(NavigableMap<Integer, String> atStarts, NavigableMap<Integer, String> atEnds) {
        JavaText result = new JavaText(source);
        origins.forEach((from, origin) -> {
            int to = requireNonNullElse(origins.higherKey(from), text.length());
            if (!origin.copied()) {
                result.add(text.substring(from, to), origin.offset());
                return;
            }
            int start = origin.offset();
            int end = start + to - from;
            NavigableSet<Integer> stops =
                    new TreeSet<>(atStarts.subMap(start, true, end, false).keySet());
            stops.addAll(atEnds.subMap(start, false, end, true).keySet());
            int copied = start;
            for (int stop : stops) {
                result.copy(copied, stop)
                        .add(stop > start ? atEnds.getOrDefault(stop, "") : "", stop - 1)
                        .add(stop < end ? atStarts.getOrDefault(stop, "") : "", stop);
                copied = stop;
            }
            result.copy(copied, end);
        });
        return result;
    }

    public Source source() {
        return source;
    }

    /** The offset in the user's text. */
    public int origin(int offset) {
        Map.Entry<Integer, Origin> entry = origins.floorEntry(Math.max(0, Math.min(offset, text.length())));
        if (entry == null) {
            return 0;
        }
        return entry.getValue().offset() + (entry.getValue().copied() ? Math.max(0, offset - entry.getKey()) : 0);
    }

    /** The place in the user's text that this offset came from. */
    public SourceSpan spanAt(int offset) {
        return source.at(origin(offset));
    }

    /** The offset in the user's text of the end of something that ends at {@code offset} here. */
    int originOfEnd(int offset) {
        Map.Entry<Integer, Origin> entry = origins.floorEntry(offset - 1);
        return origin(offset - 1) + (entry != null && entry.getValue().copied() ? 1 : 0);
    }

    /** The user's line for each line of this text. */
    public int[] userLines() {
        int[] starts = Source.lineStarts(text);
        int[] lines = new int[starts.length];
        for (int line = 0; line < lines.length; line++) {
            int lastCharacter = (line + 1 < starts.length ? starts[line + 1] : text.length()) - 1;
            lines[line] = source.locate(origin(lastCopied(starts[line], lastCharacter)))
                    .line();
        }
        return lines;
    }

    /** What closes a body is blamed on its brace, which may be lines below the statement that it follows here. */
    private int lastCopied(int first, int last) {
        for (int at = last; at >= first; ) {
            Map.Entry<Integer, Origin> stretch = origins.floorEntry(at);
            if (stretch == null || stretch.getValue().copied()) {
                return at;
            }
            at = stretch.getKey() - 1;
        }
        return last;
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
