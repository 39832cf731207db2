package litmus.internal.source;

import java.util.List;

/** What a top-level expression is, as far as running it needs to know. */
public final class Expressions {
    private Expressions() {}

    /** Whether it is a method call, the only kind of expression that may have no value. */
    public static boolean isCall(List<Token> tokens) {
        Token end = new Token(Token.Kind.END, "", 0);
        int last = 0;
        int at = 0;
        while (at < tokens.size()) {
            Token token = tokens.get(at);
            int afterTypes = Tokens.afterTypeArguments(index -> index < tokens.size() ? tokens.get(index) : end, at);
            boolean operand = token.isWord() || token.kind == Token.Kind.STRING;
            boolean afterCast = at > 0 && tokens.get(at - 1).is(")") && (operand || token.is("("));
            if (afterCast || !(afterTypes > at || operand || token.opens() || token.is("."))) {
                return false;
            }
            last = at;
            at = afterTypes > at ? afterTypes : at + token.span + 1;
        }
        return last > 0 && tokens.get(last).is("(");
    }

    /** Whether it is {@code name = …}, which like a declaration shows no value. */
    public static boolean setsVariable(List<Token> tokens) {
        return tokens.size() > 2
                && tokens.get(0).isWord()
                && tokens.get(1).is("=")
                && !tokens.get(2).is("=");
    }

    /** Whether it gives a variable a value that owes nothing to its old one. */
    public static boolean overwrites(List<Token> tokens) {
        return setsVariable(tokens) && tokens.stream().skip(1).noneMatch(token -> token.is(tokens.get(0).text));
    }
}
