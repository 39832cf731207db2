package litmus.internal.source;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import litmus.internal.result.LineRange;
import litmus.result.Location;

/** A cell's text with LF line ends, and where its lines are. */
public final class Source {
    private static final int SHOWN_COLUMNS = 160;
    private static final String ADDED_START = "/*$(*/";
    private static final String ADDED_END = "/*)$*/";

    private final String text;
    private final Location start;
    private final int[] lineStarts;
    private final String packageName;

    public Source(String text, Location start) {
        this(text, start, "");
    }

    public Source(String text, Location start, String packageName) {
        this.packageName = packageName;
        this.text = text.replace("\r\n", "\n").replace('\r', '\n');
        this.start = start;
        this.lineStarts = lineStarts(this.text);
    }

    /** Marks code that Litmus adds within a line of the user's, so that a {@link #caret} shows the line without it. */
    static String added(String code) {
        return ADDED_START + code + ADDED_END;
    }

    static int[] lineStarts(CharSequence text) {
        int[] starts = new int[16];
        int lines = 1;
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) == '\n') {
                starts = lines == starts.length ? Arrays.copyOf(starts, 2 * lines) : starts;
                starts[lines++] = at + 1;
            }
        }
        return Arrays.copyOf(starts, lines);
    }

    public String text() {
        return text;
    }

    /** The package that {@code %package} has put its code in, or an empty text. */
    public String packageName() {
        return packageName;
    }

    public Source inPackage(String name) {
        return new Source(text, start, name);
    }

    public LineRange lines() {
        return new LineRange(start, lineStarts.length);
    }

    /** The bare position at this offset. */
    public SourceSpan at(int offset) {
        return new SourceSpan(this, offset, offset);
    }

    int column(int offset) {
        return offset - lineStarts[lineIndex(offset)] + 1;
    }

    public Location locate(int offset) {
        return start.plusLines(lineIndex(offset));
    }

    /** The line that holds {@code offset}, and a line with a caret under it. */
    public List<String> caret(int offset) {
        int at = Math.min(offset, text.length());
        if (text.contains(ADDED_START)) {
            return new Source(withoutAdded(text), start)
                    .caret(withoutAdded(text.substring(0, at)).length());
        }
        int from = at - Math.min(column(at) - 1, SHOWN_COLUMNS / 2);
        String before = text.substring(from, at).stripLeading();
        String line = before + text.substring(at, Math.min(lineEnd(at), at + SHOWN_COLUMNS));
        return List.of("    " + line, "    " + before.replaceAll("[^\t]", " ") + "^");
    }

    /** As {@link #caret}, at the start of the line with this index from 0; empty if there is no such line. */
    public List<String> caretAtLine(int index) {
        if (index < 0 || index >= lineStarts.length) {
            return List.of();
        }
        String line = text.substring(lineStarts[index], lineEnd(lineStarts[index]));
        return caret(lineStarts[index] + line.length() - line.stripLeading().length());
    }

    private static String withoutAdded(String text) {
        return text.replaceAll(Pattern.quote(ADDED_START) + ".*?(?:" + Pattern.quote(ADDED_END) + "|(?m:$))", "");
    }

    int lineEnd(int offset) {
        int end = text.indexOf('\n', offset);
        return end < 0 ? text.length() : end;
    }

    boolean startsLine(int offset) {
        int at = offset;
        while (at > 0 && text.charAt(at - 1) != '\n' && Lexer.isSpace(text.charAt(at - 1))) {
            at--;
        }
        return at == 0 || text.charAt(at - 1) == '\n';
    }

    private int lineIndex(int offset) {
        int found = Arrays.binarySearch(lineStarts, offset);
        return found >= 0 ? found : -found - 2;
    }
}
