package litmus.internal.repl;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows Java a line at a time, to tell cheaply that an entry cannot be over yet. */
final class OpenBrackets {
    private static final Pattern IN_CODE =
            Pattern.compile("//.*|/\\*|\"\"\"|\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]|\\\\.)++'|[\"'(){}\\[\\]]");
    private static final Pattern IN_COMMENT = Pattern.compile("\\*/");
    private static final Pattern IN_TEXT_BLOCK = Pattern.compile("\\\\.|\"\"\"");

    /** What would close each, innermost first. A comment and a text block count as brackets. */
    private final Deque<String> closers = new ArrayDeque<>();

    /** Whether a bracket is open after this line. False after a mismatched one, so that the session reports that at once. */
    boolean remainAfter(String line) {
        Matcher token = IN_CODE.matcher(line);
        while (token.usePattern(nextToken()).find()) {
            String text = token.group();
            if (text.equals(closers.peek())) {
                closers.pop();
                continue;
            }
            switch (text) {
                case "(" -> closers.push(")");
                case "[" -> closers.push("]");
                case "{" -> closers.push("}");
                case "/*" -> closers.push("*/");
                case "\"\"\"" -> closers.push(text);
                case ")", "]", "}", "\"", "'" -> {
                    closers.clear();
                    return false;
                }
                default -> {}
            }
        }
        return !closers.isEmpty();
    }

    private Pattern nextToken() {
        return "*/".equals(closers.peek()) ? IN_COMMENT : "\"\"\"".equals(closers.peek()) ? IN_TEXT_BLOCK : IN_CODE;
    }
}
