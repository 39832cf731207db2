package litmus.internal.grade;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.internal.assignment.Member;
import litmus.internal.source.Part;
import litmus.internal.source.Token;
import litmus.internal.source.Tokens;

/** Gives a student's own {@code Math} or {@code contains} another name, so that their code has it and the tests do not. */
final class Renaming {
    /** A prime. Java takes it for a letter, and no keyboard has it. */
    private static final String MARK = "\u02b9";

    /** Follows a method's name in the sets here, as a method and a variable of one name are different things. */
    private static final String CALL = "()";

    private final Set<String> clashes = new HashSet<>();
    private final Map<String, Member> types = new HashMap<>();

    /** {@code parts} are all of the student's code, in order. */
    Renaming(Collection<Part> parts, Set<String> reserved) {
        for (Part part : parts) {
            for (Token name : part.names()) {
                if (reserved.contains(name.text())) {
                    clashes.addAll(
                            spellings(name.text(), part.kind() == Part.Kind.TYPE, part.kind() == Part.Kind.METHOD));
                }
            }
            if (part.kind() == Part.Kind.TYPE) {
                types.put(part.name(), Member.of(part.tokens()));
            }
        }
    }

    /** The part's text, with every use of a top-level name that clashes marked. */
    String apply(Part part) {
        String text = Parts.text(part);
        if (part.kind() == Part.Kind.IMPORT || part.kind() == Part.Kind.MAGIC) {
            return text;
        }
        List<Token> tokens = part.tokens();
        Map<Token, String> uses = new HashMap<>();
        for (int at = 0; at < tokens.size(); at++) {
            boolean isCalled = at + 1 < tokens.size() && tokens.get(at + 1).is("(");
            String spelling = tokens.get(at).text() + (isCalled ? CALL : "");
            if (clashes.contains(spelling) && Parts.isFree(tokens, at)) {
                uses.put(tokens.get(at), spelling);
            }
        }
        if (!uses.isEmpty()) {
            spareMembers(tokens, uses);
        }
        StringBuilder renamed = new StringBuilder();
        int copied = 0;
        for (Token use : tokens.stream().filter(uses::containsKey).toList()) {
            int end = use.end() - part.first().start();
            renamed.append(text, copied, end).append(MARK);
            copied = end;
        }
        return renamed.append(text, copied, text.length()).toString();
    }

    /** Inside any class, also a local or an anonymous one, its member of that name is meant. */
    private void spareMembers(List<Token> tokens, Map<Token, String> uses) {
        int start = 0;
        for (int at = 0; at < tokens.size(); at = Member.after(tokens, at)) {
            Token token = tokens.get(at);
            if (Member.opens(token)) {
                spareMembers(Tokens.inside(tokens, at), uses);
            }
            List<Token> header = tokens.subList(start, at);
            if (token.is("{") && Member.startsClass(header)) {
                boolean isNamed = Member.of(header).kind() == Member.Kind.TYPE;
                Set<String> members = withInherited(header, Tokens.inside(tokens, at));
                tokens.subList(isNamed ? start : at, Member.after(tokens, at))
                        .forEach(each ->
                                uses.computeIfPresent(each, (use, name) -> members.contains(name) ? null : name));
            }
            start = token.is("{") || token.is(";") ? Member.after(tokens, at) : start;
        }
    }

    /** Any of the student's types that the header names is taken for a supertype. */
    private Set<String> withInherited(List<Token> header, List<Token> body) {
        Set<String> members = members(header, body);
        Set<String> seen = new HashSet<>();
        for (Deque<List<Token>> headers = new ArrayDeque<>(List.of(header)); !headers.isEmpty(); ) {
            List<Token> words = headers.pop();
            for (int at = 0; at < words.size(); at = Member.after(words, at)) {
                Member parent = types.get(words.get(at).text());
                if (parent != null && seen.add(parent.name())) {
                    members.addAll(members(parent.header(), parent.inside()));
                    headers.add(parent.header());
                }
            }
        }
        return members;
    }

    private static Set<String> members(List<Token> header, List<Token> body) {
        Set<String> members = new HashSet<>();
        Member owner = Member.of(header);
        int components = owner.kind() == Member.Kind.TYPE ? Tokens.indexOf(header, "(") : -1;
        if (components >= 0) {
            Tokens.arguments(Tokens.inside(header, components)).stream()
                    .map(Member::variableName)
                    .forEach(name -> members.addAll(List.of(name, name + CALL)));
        }
        for (Member member : Member.split(body)) {
            member.names()
                    .forEach(name -> members.addAll(
                            spellings(name, member.kind() == Member.Kind.TYPE, member.kind() == Member.Kind.METHOD)));
        }
        if (owner.kind() == Member.Kind.TYPE) {
            // A constructor follows its class's name.
            members.remove(owner.name() + CALL);
        }
        return members;
    }

    private static List<String> spellings(String name, boolean isType, boolean isMethod) {
        return isType ? List.of(name, name + CALL) : List.of(isMethod ? name + CALL : name);
    }
}
