package litmus.internal.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Questions about runs of tokens whose brackets are matched. */
public final class Tokens {
    private static final Set<String> IN_TYPE_ARGUMENTS = Set.of(",", ".", "?", "&", "[", "]", "@");

    private Tokens() {}

    /** The first index of this text outside every bracket, or -1. */
    public static int indexOf(List<Token> tokens, String text) {
        for (int at = 0; at < tokens.size(); at += tokens.get(at).span + 1) {
            if (tokens.get(at).is(text)) {
                return at;
            }
        }
        return -1;
    }

    /** What stands between the bracket at {@code open} and its partner. */
    public static List<Token> inside(List<Token> tokens, int open) {
        return tokens.subList(open + 1, open + tokens.get(open).span);
    }

    /** Splits at the commas that are outside brackets and type arguments. */
    public static List<List<Token>> arguments(List<Token> tokens) {
        List<List<Token>> arguments = new ArrayList<>();
        Token end = new Token(Token.Kind.END, "", 0);
        int start = 0;
        int at = 0;
        while (at < tokens.size()) {
            if (tokens.get(at).is(",")) {
                arguments.add(tokens.subList(start, at));
                start = at + 1;
            }
            int afterTypes = afterTypeArguments(index -> index < tokens.size() ? tokens.get(index) : end, at);
            at = afterTypes > at ? afterTypes : at + tokens.get(at).span + 1;
        }
        if (!tokens.isEmpty()) {
            arguments.add(tokens.subList(start, tokens.size()));
        }
        return arguments;
    }

    /** The index after {@code <…>} if that is what starts at {@code start}, and otherwise {@code start}. */
    static int afterTypeArguments(IntFunction<Token> tokens, int start) {
        if (!tokens.apply(start).is("<")) {
            return start;
        }
        int depth = 0;
        for (int at = start; ; at++) {
            Token token = tokens.apply(at);
            if (token.is("<")) {
                depth++;
            } else if (token.is(">")) {
                if (--depth == 0) {
                    return at + 1;
                }
            } else if (!token.isWord() && !IN_TYPE_ARGUMENTS.contains(token.text)) {
                return start;
            }
        }
    }

    /** On one line, with a space where the source has any gap. */
    public static String text(List<Token> tokens) {
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < tokens.size(); at++) {
            text.append(at > 0 && tokens.get(at - 1).end() < tokens.get(at).start ? " " : "")
                    .append(tokens.get(at).text);
        }
        return text.toString();
    }

    /** The value of a string literal, or of several joined by {@code +}. */
    public static Optional<String> string(List<Token> tokens) {
        StringBuilder value = new StringBuilder();
        for (int at = 0; at < tokens.size(); at++) {
            Token token = tokens.get(at);
            if (at % 2 == 0 ? token.kind != Token.Kind.STRING : !token.is("+")) {
                return Optional.empty();
            }
            value.append(at % 2 == 0 ? unquote(token) : "");
        }
        return tokens.size() % 2 == 1 ? Optional.of(value.toString()) : Optional.empty();
    }

    /** A Java literal with this value. */
    public static String quote(String value) {
        StringBuilder literal = new StringBuilder("\"");
        for (int at = 0; at < value.length(); at++) {
            char c = value.charAt(at);
            literal.append(
                    c < ' ' ? String.format("\\%03o", (int) c) : c == '"' || c == '\\' ? "\\" + c : String.valueOf(c));
        }
        return literal.append('"').toString();
    }

    private static String unquote(Token literal) {
        String text = literal.text;
        String content = text.startsWith("\"\"\"")
                ? text.substring(Math.max(3, text.indexOf('\n') + 1), text.length() - 3)
                        .stripIndent()
                : text.substring(1, text.length() - 1);
        if (content.indexOf('\\') < 0) {
            return content;
        }
        try {
            return Pattern.compile("\\\\(?:u+(\\p{XDigit}{4})|.)")
                    .matcher(content)
                    .replaceAll(escape -> Matcher.quoteReplacement(
                            escape.group(1) == null
                                    ? escape.group()
                                    : String.valueOf((char) Integer.parseInt(escape.group(1), 16))))
                    .translateEscapes();
        } catch (IllegalArgumentException e) {
            throw new SourceFault(
                    literal.start, "This string has an escape that Java does not know. Write \\\\ for a backslash.");
        }
    }
}
