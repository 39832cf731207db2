package litmus.internal.source;

import java.util.List;

/** Tells a switch expression from a switch statement. One that could be either is a statement, as in JShell. */
final class SwitchExpressions {
    private SwitchExpressions() {}

    /** The tokens are a whole {@code switch (…) {…}}. */
    static boolean hasValue(List<Token> tokens) {
        List<Token> body = Tokens.inside(tokens, Tokens.indexOf(tokens, "{"));
        return yields(body) || hasValueArm(body);
    }

    private static boolean yields(List<Token> body) {
        for (int at = 1; at < body.size(); at++) {
            if (body.get(at).is("switch")) {
                // What an inner switch yields is its own.
                at += Math.max(0, Tokens.indexOf(body.subList(at, body.size()), "{"));
                at += body.get(at).span;
            } else if (body.get(at).is("yield") && body.get(at - 1).text.matches("[{};:)]|else")) {
                return at + 1 < body.size() && !body.get(at + 1).text.matches("[=.\\[;]");
            }
        }
        return false;
    }

    private static boolean hasValueArm(List<Token> body) {
        int start = 0;
        for (int at = 0; at < body.size(); at += body.get(at).span + 1) {
            if (body.get(at).is("case") || body.get(at).is("default")) {
                start = at;
            } else if (body.get(at).is(";") && isValueArm(body.subList(start, at))) {
                return true;
            }
        }
        return false;
    }

    /** Whether it is {@code case … -> x}, where x can be no statement. */
    private static boolean isValueArm(List<Token> arm) {
        int colon = Tokens.indexOf(arm, ":");
        for (int at = 0; at + 2 < arm.size() && at != colon; at += arm.get(at).span + 1) {
            if (arm.get(at).is("-") && arm.get(at + 1).is(">")) {
                return !Tokens.text(arm.subList(at + 2, arm.size())).matches("(?s)throw\\b.*|.*([)}]|(=|\\+\\+|--).*)");
            }
        }
        return false;
    }
}
