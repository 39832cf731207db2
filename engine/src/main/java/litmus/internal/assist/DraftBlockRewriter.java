package litmus.internal.assist;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.internal.language.Construct;

/** Rewrites test blocks, finished or not, as Java with the same variables in scope. It is only analysed, never run. */
final class DraftBlockRewriter {
    private static final Pattern BRACKET = Pattern.compile("(?<![\\w.])([A-Z][A-Z_]+)\\s*\\(|[(){}]");

    /** An open bracket. For the parenthesis after a block's name, it has that name and its offset in the output. */
    private record OpenBracket(String block, int start) {}

    private DraftBlockRewriter() {}

    static String toJava(String code) {
        StringBuilder java = new StringBuilder();
        Deque<OpenBracket> open = new ArrayDeque<>();
        OpenBracket justClosed = new OpenBracket("", 0);
        int copied = 0;
        for (Matcher bracket = BRACKET.matcher(code); bracket.find(); copied = bracket.end()) {
            String between = code.substring(copied, bracket.start());
            java.append(between);
            OpenBracket head = between.isBlank() ? justClosed : new OpenBracket("", 0);
            justClosed = new OpenBracket("", 0);
            String name = bracket.group(1);
            switch (bracket.group()) {
                case ")", "}" -> {
                    justClosed = open.isEmpty() ? justClosed : open.pop();
                    java.append(bracket.group());
                }
                case "{" -> {
                    OpenBracket enclosing = open.peek();
                    if (!head.block().isEmpty()) {
                        // A property's parameters are in scope in its block.
                        String parameters = head.block().equals(Construct.FOR_ALL.name())
                                ? java.substring(head.start() + head.block().length())
                                : "";
                        java.setLength(head.start());
                        java.append('{').append(asVariables(parameters));
                    } else if (enclosing != null && !enclosing.block().isEmpty() && between.matches("(?s)(.*,)?\\s*")) {
                        // As in EXO_TEST(name, { …: an argument that is a block.
                        java.append("(Runnable) () -> {");
                    } else {
                        java.append('{');
                    }
                    open.push(new OpenBracket("", 0));
                }
                default -> {
                    open.push(new OpenBracket(
                            name != null && TestLanguage.names().contains(name) ? name : "", java.length()));
                    java.append(bracket.group());
                }
            }
        }
        return java.append(code, copied, code.length()).toString();
    }

    /** {@code (int a, Map<K, V> b)} as two declarations. A comma after a name, and outside angle brackets, parts them. */
    private static String asVariables(String parameters) {
        String inside = parameters.strip().replaceAll("^\\(|\\)$", "");
        return inside.isBlank() ? "" : inside.replaceAll("(?<=[\\w\\]>]\\s{1,9}\\w{1,99})\\s*,(?![^<]*>)", ";") + ";";
    }
}
