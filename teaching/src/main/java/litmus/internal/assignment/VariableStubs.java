package litmus.internal.assignment;

import static java.util.stream.Collectors.joining;

import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.internal.source.CodeExcerpt;
import litmus.internal.source.Declarations;
import litmus.internal.source.SyntaxTree;

/** Writes the stub of a declaration of variables: the same declaration, with {@code TODO()} for each value. */
final class VariableStubs {
    private static final Pattern CREATION = Pattern.compile("new ([\\w.]+(<[^()]+>)?) ?\\(.*");
    private static final Map<String, String> TYPES_BY_LITERAL = Map.ofEntries(
            Map.entry("-?\\d+", "int"),
            Map.entry("-?\\d+L", "long"),
            Map.entry("-?\\d+\\.\\d+", "double"),
            Map.entry("true|false", "boolean"),
            Map.entry("\"[^\"]*\"", "String"));

    private VariableStubs() {}

    /**
     * One line, or none if no variable of the declaration is needed.
     *
     * @param siblings javac gives {@code int a, b;} as two trees, and {@code first} is the first of them in this list
     * @param knownTypes by name, the types to write in place of {@code var}
     */
    static List<String> of(
            SyntaxTree syntax,
            VariableTree first,
            List<? extends Tree> siblings,
            Predicate<Tree> isNeeded,
            Map<String, String> knownTypes) {
        List<VariableTree> variables = siblings.stream()
                .filter(tree -> tree instanceof VariableTree && syntax.start(tree) == syntax.start(first))
                .map(VariableTree.class::cast)
                .toList();
        List<VariableTree> wanted = variables.stream().filter(isNeeded).toList();
        if (!variables.get(0).equals(first) || wanted.isEmpty()) {
            return List.of();
        }
        String type = syntax.code(first)
                .between(syntax.start(first), syntax.nameStart(first))
                .oneLine();
        if (wanted.stream().anyMatch(variable -> variable.getInitializer() == null)) {
            // The constructor that would assign it may have gone.
            type = type.replaceFirst("\\bfinal ", "");
        } else {
            String known = knownTypes.getOrDefault(
                    Declarations.name(first),
                    evidentType(syntax.code(wanted.get(0).getInitializer()).oneLine()));
            type = type.replaceFirst("\\bvar$", Matcher.quoteReplacement(known));
        }
        return List.of(type + " "
                + wanted.stream().map(variable -> declarator(syntax, variable)).collect(joining(", ")) + ";");
    }

    private static String declarator(SyntaxTree syntax, VariableTree variable) {
        Tree value = variable.getInitializer();
        CodeExcerpt code = syntax.code(variable);
        String name = code.between(syntax.nameStart(variable), value == null ? code.end() : syntax.start(value))
                .withoutFinal(",", ";", "=")
                .oneLine();
        return value == null ? name : name + " = " + StubText.VALUE;
    }

    /** The type of a literal, or of a value that starts with {@code new}. For any other value, {@code var}. */
    static String evidentType(String value) {
        Matcher creation = CREATION.matcher(value);
        if (creation.matches()) {
            return creation.group(1);
        }
        return TYPES_BY_LITERAL.entrySet().stream()
                .filter(literal -> value.matches(literal.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse("var");
    }
}
