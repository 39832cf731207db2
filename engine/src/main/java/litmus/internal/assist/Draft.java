package litmus.internal.assist;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The text before the cursor, cut into its top-level statements and declarations. It is unfinished by nature, so
 * nothing in it is an error.
 *
 * @param earlier the finished parts, without comments, magics or the contents of literals
 * @param current the part that the cursor is in; as typed if it is a magic's line
 */
record Draft(List<String> earlier, String current, Place place) {
    /** What the cursor is in. */
    enum Place {
        JAVA,
        MAGIC,
        /** A comment, a literal, or the body of a magic that is not Java. */
        PROSE
    }

    private static final Pattern MAGIC_LINE = Pattern.compile("(?:%|!|/(?![/*]))[^\n]*");
    private static final Pattern TIMED = Pattern.compile("%%?time(it(\\s+-[nrw]\\s*[\\d_.]+)*)?\\s");
    private static final Pattern CONTINUATION = Pattern.compile("\\s*(?:[.;,]|(?:else|catch|finally)\\b)");
    private static final Pattern TOKEN = Pattern.compile(
            "//[^\n]*+(\\z)?"
                    + "|/\\*.*?(?:\\*/|(\\z))"
                    + "|\"\"\"(?:[^\"\\\\]++|\\\\.?|\"(?!\"\"))*+(?:\"\"\"|(\\z))"
                    + "|\"(?:[^\"\\\\\n]++|\\\\.?)*+(?:[\"\n]|(\\z))"
                    + "|'(?:[^'\\\\\n]|\\\\.)++'"
                    + "|\\w++|.",
            Pattern.DOTALL);

    static Draft of(String text) {
        List<String> earlier = new ArrayList<>();
        StringBuilder part = new StringBuilder();
        Matcher token = TOKEN.matcher(text);
        int depth = 0;
        int at = 0;
        while (at < text.length()) {
            if (part.isEmpty()) {
                Matcher timed = TIMED.matcher(text).region(at, text.length());
                Matcher magic = MAGIC_LINE.matcher(text).region(at, text.length());
                if (timed.lookingAt()) {
                    at = timed.end();
                    continue;
                } else if (magic.lookingAt()) {
                    at = magic.end();
                    if (at == text.length()) {
                        return new Draft(earlier, magic.group(), Place.MAGIC);
                    } else if (magic.group().matches("(?s)%%(?!(test|trace)\\b).*")) {
                        return new Draft(earlier, "", Place.PROSE);
                    }
                    continue;
                }
            }
            token.region(at, text.length()).lookingAt();
            at = token.end();
            if (IntStream.rangeClosed(1, token.groupCount()).anyMatch(open -> token.start(open) >= 0)) {
                return new Draft(earlier, "", Place.PROSE);
            }
            String piece = blanked(token.group());
            if (!part.isEmpty() || !piece.isBlank()) {
                part.append(piece);
            }
            depth = Math.max(0, depth + ("({[".contains(piece) ? 1 : ")}]".contains(piece) ? -1 : 0));
            if (depth == 0 && (piece.equals(";") || (piece.equals("}") && !continues(text, at)))) {
                earlier.add(part.toString());
                part.setLength(0);
            }
        }
        return new Draft(earlier, part.toString(), Place.JAVA);
    }

    private static String blanked(String token) {
        return token.startsWith("//") || token.startsWith("/*")
                ? " "
                : token.startsWith("\"") ? "\"\"" : token.startsWith("'") ? "'x'" : token;
    }

    /** Whether the statement goes on after the brace that ends at this offset. */
    private static boolean continues(String text, int offset) {
        return CONTINUATION.matcher(text).region(offset, text.length()).lookingAt();
    }
}
