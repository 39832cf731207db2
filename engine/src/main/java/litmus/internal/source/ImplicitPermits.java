package litmus.internal.source;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** JShell compiles each type in a file of its own, so a sealed type needs the {@code permits} that one file implies. */
public final class ImplicitPermits {
    private ImplicitPermits() {}

    /** Adds the clause to {@code type} if it is sealed, has none, and has subtypes among the parts of its cell. */
    public static void addPermits(Part type, List<Part> cell, Edits edits) {
        Set<String> subtypes = impliedSubtypes(type, cell);
        if (!subtypes.isEmpty()) {
            Token body = type.tokens().get(Tokens.indexOf(type.tokens(), "{"));
            edits.insert(body.start, " permits " + String.join(", ", subtypes) + " ");
        }
    }

    /** What that clause names, such as {@code Circle} or {@code Shapes.Square}. */
    public static Set<String> impliedSubtypes(Part type, List<Part> cell) {
        List<Token> header = type.tokens().subList(0, Math.max(Tokens.indexOf(type.tokens(), "{"), 0));
        int sealed = Tokens.indexOf(header, "sealed");
        if (sealed < 0 || (sealed > 0 && header.get(sealed - 1).is("-")) || Tokens.indexOf(header, "permits") >= 0) {
            return Set.of();
        }
        Set<String> subtypes = new LinkedHashSet<>();
        for (Part part : cell) {
            if (part.kind() == Part.Kind.TYPE) {
                collect(part.tokens(), "", type.name(), subtypes);
            }
        }
        return subtypes;
    }

    private static void collect(List<Token> members, String prefix, String sealed, Set<String> subtypes) {
        for (int at = 0; at < members.size() - 1; at += members.get(at).span + 1) {
            if (members.get(at).text.matches("class|interface|enum|record")
                    && members.get(at + 1).isWord()) {
                List<Token> rest = members.subList(at + 1, members.size());
                int body = Tokens.indexOf(rest, "{");
                if (body >= 0) {
                    if (namesSupertype(rest.subList(0, body), sealed)) {
                        subtypes.add(prefix + rest.get(0).text);
                    }
                    collect(Tokens.inside(rest, body), prefix + rest.get(0).text + ".", sealed, subtypes);
                }
            }
        }
    }

    private static boolean namesSupertype(List<Token> header, String sealed) {
        int depth = 0;
        for (int at = 1; at < header.size() && !header.get(at).is("permits"); at += header.get(at).span + 1) {
            Token token = header.get(at);
            depth += token.is("<") ? 1 : token.is(">") ? -1 : 0;
            if (depth == 0
                    && token.is(sealed)
                    && (at + 1 == header.size() || !header.get(at + 1).is("."))) {
                return true;
            }
        }
        return false;
    }
}
