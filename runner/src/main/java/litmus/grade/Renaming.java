package litmus.grade;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import litmus.assignment.Member;
import litmus.source.Part;
import litmus.source.Token;
import litmus.source.Tokens;

/** Gives a student's own {@code Math} or {@code contains} another name, so that their code has it and the tests do not. */
final class Renaming {
    /** A prime. Java takes it for a letter, and no keyboard has it. */
    private static final String MARK = "\u02b9";

    private Renaming() {}

    /** The part's text, with every use of these top-level names marked. */
    static String apply(Part part, Set<String> names) {
        String text = Parts.text(part);
        if (names.isEmpty() || part.kind() == Part.Kind.IMPORT || part.kind() == Part.Kind.MAGIC) {
            return text;
        }
        List<Token> tokens = part.tokens();
        Set<Token> uses = new HashSet<>();
        for (int at = 0; at < tokens.size(); at++) {
            if (names.contains(tokens.get(at).text()) && Parts.isFree(tokens, at)) {
                uses.add(tokens.get(at));
            }
        }
        if (part.kind() == Part.Kind.TYPE) {
            spareMembers(Member.of(tokens), uses);
        }
        StringBuilder renamed = new StringBuilder();
        int copied = 0;
        for (Token use : tokens.stream().filter(uses::contains).toList()) {
            int end = use.end() - part.first().start();
            renamed.append(text, copied, end).append(MARK);
            copied = end;
        }
        return renamed.append(text, copied, text.length()).toString();
    }

    /** Inside a class, its own member of that name is meant. */
    private static void spareMembers(Member type, Set<Token> uses) {
        Set<String> own = new HashSet<>();
        int components = Tokens.indexOf(type.header(), "(");
        if (components >= 0) {
            Tokens.arguments(Tokens.inside(type.header(), components))
                    .forEach(each -> own.add(Member.variableName(each)));
        }
        for (Member member : Member.split(type.inside())) {
            own.addAll(member.names());
            if (member.kind() == Member.Kind.TYPE) {
                spareMembers(member, uses);
            }
        }
        own.remove(type.name());
        type.tokens().stream().filter(token -> own.contains(token.text())).forEach(uses::remove);
    }
}
