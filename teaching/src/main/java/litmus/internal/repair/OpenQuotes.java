package litmus.internal.repair;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A quote or a comment that is never closed hides the braces after it, and so where its method ends. */
final class OpenQuotes {
    private static final Pattern QUOTED =
            Pattern.compile("//.*|(?s:/\\*.*?\\*/)|\"\"\"(?s:[^\"\\\\]++|\\\\.|\"(?!\"\"))*+\"\"\"|(?<open>\"\"\"|/\\*)"
                    + "|\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\\\n]++|\\\\.)*+'|(?<quote>[\"'])");

    private OpenQuotes() {}

    /**
     * The text with a sign that means nothing in the place of whatever is never closed. Nobody can tell which of a
     * line's quotes lacks its partner, so they all go.
     */
    static String blanked(String text) {
        StringBuilder result = new StringBuilder(text);
        int done = 0;
        for (Matcher found = QUOTED.matcher(text); found.find(); ) {
            if (found.group("open") != null) {
                result.replace(found.start(), found.end(), "#".repeat(found.end() - found.start()));
            } else if (found.group("quote") != null && found.start() >= done) {
                int start = text.lastIndexOf('\n', found.start()) + 1;
                done = text.indexOf('\n', start) < 0 ? text.length() : text.indexOf('\n', start);
                result.replace(start, done, text.substring(start, done).replaceAll("[\"']", "#"));
            }
        }
        return result.toString();
    }
}
