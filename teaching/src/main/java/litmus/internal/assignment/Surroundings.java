package litmus.internal.assignment;

import java.util.List;
import litmus.internal.source.Part;
import litmus.internal.source.Token;
import litmus.internal.source.Tokens;

/**
 * What kind of bracket a place in a cell is in.
 *
 * @param opener the index of that bracket among the tokens
 * @param header what stands before it in its statement or declaration
 */
record Surroundings(Kind kind, int opener, List<Token> header) {
    /** What may stand there. */
    enum Kind {
        TOP,
        MEMBERS,
        /** The statements of a method, a constructor or a lambda. */
        BODY,
        /** Other statements. */
        BLOCK,
        VALUES
    }

    /** Of the place just before the token at {@code index}, in a part. */
    static Surroundings of(Part part, int index) {
        List<Token> tokens = part.tokens();
        Surroundings here = new Surroundings(Kind.TOP, -1, List.of());
        int start = 0;
        for (int at = 0; at < index; ) {
            int next = Member.after(tokens, at);
            if (next > index) {
                List<Token> header = tokens.subList(start, at);
                boolean declares =
                        here.kind == Kind.MEMBERS || (here.kind == Kind.TOP && part.kind() == Part.Kind.METHOD);
                here = new Surroundings(
                        tokens.get(at).is("{") ? here.inner(header, declares) : Kind.VALUES, at, header);
                start = ++at;
            } else {
                start = tokens.get(at).is(";") || tokens.get(at).is("{") ? next : start;
                at = next;
            }
        }
        return here;
    }

    boolean says(String word) {
        return Tokens.indexOf(header, word) >= 0;
    }

    private Kind inner(List<Token> before, boolean declares) {
        String text = Tokens.text(before);
        if (text.endsWith("->")) {
            return Kind.BODY;
        }
        if (Member.startsClass(before)) {
            return Kind.MEMBERS;
        }
        if (text.matches("(?s).*[=,\\]]") || (kind == Kind.VALUES && text.isEmpty())) {
            return Kind.VALUES;
        }
        return declares && !text.matches("(static)?") ? Kind.BODY : Kind.BLOCK;
    }
}
