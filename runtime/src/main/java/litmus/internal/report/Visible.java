package litmus.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Makes the user's text safe to show: nothing in it can move a cursor, hide or reorder what follows. */
public final class Visible {
    private static final Pattern COLOUR = Pattern.compile("\033\\[[0-9;]*m");

    private Visible() {}

    /** On one line, with control characters as Java escapes. Tabs stay. */
    public static String line(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); ) {
            int point = text.codePointAt(at);
            at += Character.charCount(point);
            if (point == '\n') {
                shown.append("\\n");
            } else if (point == '\r') {
                shown.append("\\r");
            } else if (isInvisible(point)) {
                shown.append(escape(point));
            } else {
                shown.appendCodePoint(point);
            }
        }
        return shown.toString();
    }

    /** Splits the text into safe lines, and removes any colour codes that a program printed. */
    public static List<String> lines(String text) {
        List<String> lines = new ArrayList<>();
        for (String line : withoutColour(text).lines().toList()) {
            lines.add(line(line));
        }
        return lines;
    }

    /** For an element's text or a quoted attribute's value, in HTML or XML. */
    public static String markup(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    static String withoutColour(String text) {
        return text.indexOf('\033') < 0 ? text : COLOUR.matcher(text).replaceAll("");
    }

    private static String escape(int point) {
        return "\\u" + Integer.toHexString(0x10000 | point).substring(1);
    }

    private static boolean isInvisible(int point) {
        return (Character.isISOControl(point) && point != '\t')
                || (point >= 0x2028 && point <= 0x202e)
                || (point >= 0x2066 && point <= 0x2069)
                || (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE)
                || point == 0xfffe
                || point == 0xffff;
    }
}
