package litmus.internal.source;

import java.util.List;

/** JShell makes every record public, after which javac refuses a canonical constructor that is not. */
public final class RecordConstructors {
    private RecordConstructors() {}

    /** Makes public those constructors of a record that have no modifier. */
    public static void openConstructors(Part type, Edits edits) {
        List<Token> tokens = type.tokens();
        int body = Tokens.indexOf(tokens, "{");
        if (body < 0 || !tokens.get(tokens.indexOf(type.names().get(0)) - 1).is("record")) {
            return;
        }
        for (int at = body + 1; at < tokens.size() - 1; at += tokens.get(at).span + 1) {
            if (tokens.get(at).is(type.name())
                    && tokens.get(at + 1).text.matches("[{(]")
                    && !tokens.get(at - 1).text.matches("public|protected|private|new|\\.")) {
                edits.insert(tokens.get(at).start, "public ");
            }
        }
    }
}
