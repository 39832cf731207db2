package litmus.internal.repair;

import java.util.stream.IntStream;
import litmus.internal.advice.syntax.CellTokens;
import litmus.internal.language.Construct;

/**
 * Tells what starts at a token of a cell that need not parse. The numbers are indexes of tokens, and a {@code typeName} is
 * that of the enclosing type, or empty.
 */
final class TokenShapes {
    static final String TYPE_HEADER = "class|interface|enum|record NAME";
    private static final String MODIFIER =
            "public|protected|private|static|final|abstract|native|synchronized|transient|volatile|strictfp|default|sealed";

    /** Odd text can take quadratic time, and this runs outside the sandbox. */
    private static final int MAX_LOOKS = 2_000_000;

    private final CellTokens tokens;
    private int looks;

    TokenShapes(CellTokens tokens) {
        this.tokens = tokens;
    }

    boolean hasGivenUp() {
        return looks > MAX_LOOKS;
    }

    /** As {@link CellTokens#is}. Once the limit is reached nothing matches, which soon ends every loop. */
    boolean is(int at, String pattern) {
        return looks <= MAX_LOOKS && ++looks <= MAX_LOOKS && tokens.is(at, pattern);
    }

    int balance(int start, int end) {
        return IntStream.range(start, end)
                .map(at -> is(at, "{") ? 1 : is(at, "}") ? -1 : 0)
                .sum();
    }

    /** Whether the brace's partner is on its line, or under the start of its member. */
    boolean linesUp(int brace, int start) {
        int close = tokens.partner(brace);
        return close >= 0
                && (tokens.line(close) == tokens.line(brace)
                        || (tokens.startsLine(close) && !isDeeper(close, start) && !isDeeper(start, close)));
    }

    /** Whether it is the brace of a class inside a body, whose methods say nothing about where that body ends. */
    boolean opensLocalClass(int brace) {
        if (!is(brace, "{") || tokens.partner(brace) < 0) {
            return false;
        }
        int at = is(brace - 1, ")") ? tokens.partner(brace - 1) - 1 : brace - 1;
        while (is(at, "NAME|.|<|>|,|?|[|]|extends|implements|)") && !is(at, TYPE_HEADER)) {
            at = is(at, ")") ? tokens.partner(at) - 1 : at - 1;
        }
        return is(at, "new") || is(at, TYPE_HEADER);
    }

    /** Whether what starts here cannot be a statement. */
    boolean startsMember(int start, String typeName) {
        int head = afterModifiers(start);
        int name = isConstructor(head, typeName) ? afterTypeArguments(head) : methodName(head);
        return is(start, "public|protected|private|static")
                || is(head, TYPE_HEADER)
                || isTest(head)
                || (name >= 0 && is(name + 1, "(") && is(afterParameters(name + 1), "{"));
    }

    boolean startsDeclaration(int start) {
        int head = afterModifiers(start);
        int name = afterType(afterTypeArguments(head));
        return is(start, MODIFIER) || is(head, TYPE_HEADER) || (name > 0 && is(name, "NAME"));
    }

    boolean isTest(int at) {
        return Construct.standsAtTopLevel(tokens.text(at)) && is(at + 1, "(");
    }

    boolean isConstructor(int head, String typeName) {
        int name = afterTypeArguments(head);
        return !typeName.isEmpty() && tokens.text(name).equals(typeName) && is(name + 1, "(|{");
    }

    /** The index of the name if a method's header starts here, or else -1. */
    int methodName(int head) {
        int name = afterType(afterTypeArguments(head));
        return name > 0 && is(name, "NAME (") ? name : -1;
    }

    /** The index after the parameters and the {@code throws} clause. The closing parenthesis may be missing. */
    int afterParameters(int open) {
        int at = open + 1;
        while (at < tokens.size() && !is(at, ")|{|}|;")) {
            at = after(at);
        }
        while (is(at, ")") || is(at, "[|]")) {
            at++;
        }
        for (boolean hasMore = is(at, "throws"); hasMore; hasMore = is(at, ",|.")) {
            at += 2;
        }
        return Math.min(at, tokens.size());
    }

    int afterModifiers(int start) {
        int at = start;
        while (true) {
            if (is(at, "@ NAME")) {
                at = afterType(at + 1);
                at = is(at, "(") ? after(at) : at;
            } else if (is(at, "non - sealed")) {
                at += 2;
            } else if (is(at, MODIFIER) || is(at, "@ interface")) {
                at++;
            } else {
                return at;
            }
        }
    }

    /** The index after a type, or -1 if none starts here. */
    private int afterType(int start) {
        if (!is(start, "NAME|TYPE|void")) {
            return -1;
        }
        int at = afterTypeArguments(start + 1);
        while (is(at, ". NAME") || is(at, "[ ]")) {
            at = afterTypeArguments(at + 2);
        }
        return at;
    }

    int afterTypeArguments(int start) {
        int depth = 0;
        for (int at = start; is(at, depth == 0 ? "<" : "NAME|TYPE|<|>|,|.|?|&|[|]|extends|super"); at++) {
            depth += is(at, "<") ? 1 : is(at, ">") ? -1 : 0;
            if (depth == 0) {
                return at + 1;
            }
        }
        return start;
    }

    /** The index after a token, or after its partner if it opens a bracket. */
    int after(int at) {
        return Math.max(at, tokens.partner(at)) + 1;
    }

    /** One space more or less is sloppiness, and no level. */
    boolean isDeeper(int token, int other) {
        return tokens.indent(token) > tokens.indent(other) + 1;
    }
}
