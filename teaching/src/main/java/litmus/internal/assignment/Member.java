package litmus.internal.assignment;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import litmus.internal.source.Token;
import litmus.internal.source.Tokens;

/**
 * A declaration in a class's body or at the top of a cell, as far as its tokens show.
 *
 * @param name of a field, the first variable's; empty for an initializer
 * @param body the index of the brace that opens its body, or -1
 */
public record Member(Kind kind, String name, List<Token> tokens, int body) {
    private static final Set<String> TYPE_WORDS = Set.of("class", "interface", "enum", "record");

    /** The sorts of member. A constructor is a method. */
    public enum Kind {
        TYPE,
        METHOD,
        FIELD,
        INITIALIZER
    }

    /** Splits what stands between a class's braces. An enum's constants come as one field. */
    public static List<Member> split(List<Token> tokens) {
        List<Member> members = new ArrayList<>();
        int start = 0;
        boolean assigns = false;
        for (int at = 0; at < tokens.size(); ) {
            Token token = tokens.get(at);
            assigns |= token.is("=");
            at = after(tokens, at);
            if (token.is(";") || (token.is("{") && !assigns) || at == tokens.size()) {
                if (!tokens.get(start).is(";")) {
                    members.add(of(tokens.subList(start, at)));
                }
                start = at;
                assigns = false;
            }
        }
        return members;
    }

    public static Member of(List<Token> tokens) {
        int body = Tokens.indexOf(tokens, "{");
        for (int at = 0; at < tokens.size(); at = after(tokens, at)) {
            Token token = tokens.get(at);
            String before = at == 0 ? "" : tokens.get(at - 1).text();
            if (startsType(tokens, at)) {
                return new Member(Kind.TYPE, tokens.get(at + 1).text(), tokens, body);
            } else if (token.is("(") && !(at > 1 && tokens.get(at - 2).is("@"))) {
                return new Member(Kind.METHOD, before, tokens, body);
            } else if (token.is("{")) {
                boolean isInitializer = at == 0 || before.equals("static");
                return new Member(
                        isInitializer ? Kind.INITIALIZER : Kind.METHOD, isInitializer ? "" : before, tokens, body);
            } else if (token.is("=") || token.is(";")) {
                break;
            }
        }
        return new Member(Kind.FIELD, variableName(Tokens.arguments(tokens).get(0)), tokens, -1);
    }

    /** The index after the token at {@code at}, or after its partner if it opens a bracket. */
    public static int after(List<Token> tokens, int at) {
        return opens(tokens.get(at)) ? at + Tokens.inside(tokens, at).size() + 2 : at + 1;
    }

    public static boolean opens(Token token) {
        return token.is("{") || token.is("(") || token.is("[");
    }

    /** Whether a brace after these tokens opens the body of a class, with a name or without. */
    public static boolean startsClass(List<Token> header) {
        return IntStream.range(0, header.size()).anyMatch(at -> startsType(header, at)) || endsInCreation(header);
    }

    /** Whether they end as in {@code new Comparator<String>()}. */
    private static boolean endsInCreation(List<Token> tokens) {
        boolean creates = false;
        for (int at = 0; at < tokens.size(); at = after(tokens, at)) {
            if (tokens.get(at).is("(") && after(tokens, at) == tokens.size()) {
                return creates;
            }
            creates = tokens.get(at).is("new") || (creates && !opens(tokens.get(at)));
        }
        return false;
    }

    private static boolean startsType(List<Token> tokens, int at) {
        return TYPE_WORDS.contains(tokens.get(at).text())
                && at + 1 < tokens.size()
                && tokens.get(at + 1).isWord()
                && (at == 0 || !tokens.get(at - 1).is("."));
    }

    /** Of one variable among those that a declaration separates by commas. */
    public static String variableName(List<Token> declarator) {
        return declarator.stream()
                .takeWhile(token -> !token.is("="))
                .filter(Token::isWord)
                .reduce((earlier, later) -> later)
                .map(Token::text)
                .orElse("");
    }

    /** A field may declare several. */
    public List<String> names() {
        return kind == Kind.FIELD
                ? Tokens.arguments(tokens).stream().map(Member::variableName).toList()
                : List.of(name);
    }

    /** What stands before its body. */
    public List<Token> header() {
        return body < 0 ? tokens : tokens.subList(0, body);
    }

    /** What stands between the braces of its body. */
    public List<Token> inside() {
        return body < 0 ? List.of() : Tokens.inside(tokens, body);
    }

    boolean says(String word) {
        return Tokens.indexOf(header(), word) >= 0;
    }
}
