package litmus.internal.assignment;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.internal.source.Token;
import litmus.internal.source.Tokens;

/** Writes the stubs of declarations: the signatures that other code needs, and nothing of their bodies. */
final class Signatures {
    static final String PROMPT = "// YOUR CODE HERE";
    static final String THROW = "throw NOT_WRITTEN_YET();";
    static final String VALUE = "TODO()";
    private static final String INDENT = "    ";
    private static final Set<String> OF_OBJECT = Set.of("toString", "equals", "hashCode");
    private static final Pattern CREATION = Pattern.compile("new ([\\w.]+(<[^()]+>)?) ?\\(.*");

    private final Set<String> wanted;
    private final Map<String, String> variableTypes;

    /** {@code variableTypes} has the types of the master's top-level variables, by which {@code var} is spelt out. */
    Signatures(Set<String> wanted, Map<String, String> variableTypes) {
        this.wanted = wanted;
        this.variableTypes = variableTypes;
    }

    boolean isWanted(String name) {
        return wanted.contains(name);
    }

    /** For a declaration at the top of a cell. No lines if nothing else names it. */
    List<String> of(Member member) {
        if (member.kind() == Member.Kind.FIELD) {
            return variables(member.tokens(), wanted::contains, variableTypes);
        }
        if (!wanted.contains(member.name())) {
            return List.of();
        }
        return member.kind() == Member.Kind.TYPE ? type(member) : method(member);
    }

    /**
     * For some or all of what stands in a class's body.
     *
     * @param header the class's
     * @param startsBody whether the tokens come first in the body, where an enum has its constants
     * @param neighbours the words of the rest of the class, which alone can need a private member
     */
    List<String> members(List<Token> header, List<Token> tokens, boolean startsBody, Set<String> neighbours) {
        List<String> lines = new ArrayList<>();
        Member owner = Member.of(header);
        int first = 0;
        if (owner.says("enum") && startsBody) {
            int semicolon = Tokens.indexOf(tokens, ";");
            first = semicolon < 0 ? tokens.size() : semicolon;
            lines.add(constants(tokens.subList(0, first)) + (semicolon < 0 ? "" : ";"));
        }
        for (Member member : Member.split(tokens.subList(first, tokens.size()))) {
            Predicate<String> needed = member.says("private") ? neighbours::contains : wanted::contains;
            List<String> stub = switch (member.kind()) {
                case INITIALIZER -> List.of();
                case FIELD -> variables(member.tokens(), needed, Map.of());
                case TYPE -> needed.test(member.name()) ? type(member) : List.of();
                case METHOD -> isNeeded(member, owner, needed) ? method(member) : List.of();
            };
            if (!lines.isEmpty() && stub.size() > 1) {
                lines.add("");
            }
            lines.addAll(stub);
        }
        return lines;
    }

    /** The declaration with a stub for each initializer, if any of its variables is needed. */
    static List<String> variables(List<Token> tokens, Predicate<String> needed, Map<String, String> types) {
        boolean hasSemicolon = tokens.get(tokens.size() - 1).is(";");
        List<List<Token>> declarators = Tokens.arguments(tokens.subList(0, tokens.size() - (hasSemicolon ? 1 : 0)));
        if (declarators.stream().map(Member::variableName).noneMatch(needed)) {
            return List.of();
        }
        return List.of(declarators.stream().map(each -> declarator(each, types)).collect(joining(", ", "", ";")));
    }

    /** The call of another constructor, if these statements start with one. */
    static List<String> constructorCall(List<Token> statements) {
        if (statements.size() < 2
                || !statements.get(0).text().matches("super|this")
                || !statements.get(1).is("(")) {
            return List.of();
        }
        int count = Tokens.arguments(Tokens.inside(statements, 1)).size();
        return List.of(statements.get(0).text() + "(" + String.join(", ", Collections.nCopies(count, VALUE)) + ");");
    }

    static List<String> block(String header, List<String> inside) {
        List<String> lines = new ArrayList<>(List.of((header + " {").strip()));
        inside.forEach(line -> lines.add(line.isEmpty() ? "" : INDENT + line));
        lines.add("}");
        return lines;
    }

    private static boolean isNeeded(Member method, Member owner, Predicate<String> needed) {
        if (method.name().equals(owner.name())) {
            return !owner.says("enum") && !method.says("private");
        }
        boolean mayImplement = owner.says("implements") || owner.says("extends") || owner.says("new");
        return needed.test(method.name())
                || OF_OBJECT.contains(method.name())
                || (mayImplement && method.says("public"));
    }

    private List<String> type(Member type) {
        List<String> inside = new ArrayList<>(members(type.header(), type.inside(), true, Set.of()));
        if (!String.join("", inside).contains(THROW)) {
            inside.add(PROMPT);
            // Its header may be the whole of a record, and a class's default constructor may be all that a test needs.
            if (type.says("record") || type.says("class")) {
                String constructor = type.says("record") ? "public " + type.name() : type.name() + "()";
                inside.addAll(block(constructor, List.of(THROW)));
            }
        }
        return block(Tokens.text(type.header()), inside);
    }

    private static List<String> method(Member method) {
        if (method.body() < 0) {
            return List.of(Tokens.text(method.tokens()));
        }
        List<String> inside = new ArrayList<>(List.of(PROMPT));
        inside.addAll(constructorCall(method.inside()));
        inside.add(THROW);
        return block(Tokens.text(method.header()), inside);
    }

    private String constants(List<Token> tokens) {
        return Tokens.arguments(tokens).stream()
                .flatMap(constant -> constant.stream().limit(1))
                .map(Token::text)
                .filter(wanted::contains)
                .collect(joining(", "));
    }

    private static String declarator(List<Token> tokens, Map<String, String> types) {
        int sign = Tokens.indexOf(tokens, "=");
        if (sign < 0) {
            // The constructor that would assign it may have gone.
            return Tokens.text(tokens).replaceFirst("\\bfinal ", "");
        }
        String type = types.getOrDefault(
                Member.variableName(tokens), evidentType(Tokens.text(tokens.subList(sign + 1, tokens.size()))));
        return Tokens.text(tokens.subList(0, sign)).replaceFirst("\\bvar(?= )", Matcher.quoteReplacement(type)) + " = "
                + VALUE;
    }

    private static String evidentType(String initializer) {
        Matcher creation = CREATION.matcher(initializer);
        if (creation.matches()) {
            return creation.group(1);
        }
        return Map.of(
                        "-?\\d+",
                        "int",
                        "-?\\d+L",
                        "long",
                        "-?\\d+\\.\\d+",
                        "double",
                        "true|false",
                        "boolean",
                        "\"[^\"]*\"",
                        "String")
                .entrySet()
                .stream()
                .filter(literal -> initializer.matches(literal.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse("var");
    }
}
