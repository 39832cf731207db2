package litmus.internal.mutate;

import static java.util.Map.entry;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import litmus.internal.mutant.Mutant;

/** Has a method or a lambda return the emptiest value of its type. */
final class ReturnChanges {
    /** Any other type gets null. Names are qualified, as a project's file may not import them. */
    private static final Map<String, String> EMPTY_VALUES = Map.ofEntries(
            entry("int", "0"),
            entry("long", "0L"),
            entry("short", "(short) 0"),
            entry("byte", "(byte) 0"),
            entry("char", "'\\0'"),
            entry("float", "0.0f"),
            entry("double", "0.0"),
            entry("java.lang.String", "\"\""),
            entry("java.lang.Iterable", "java.util.Collections.emptyList()"),
            entry("java.util.Collection", "java.util.Collections.emptyList()"),
            entry("java.util.List", "java.util.Collections.emptyList()"),
            entry("java.util.Set", "java.util.Collections.emptySet()"),
            entry("java.util.Map", "java.util.Collections.emptyMap()"),
            entry("java.util.Optional", "java.util.Optional.empty()"),
            entry("java.util.stream.Stream", "java.util.stream.Stream.empty()"));

    private static final Map<String, String> UNBOXED = Map.of(
            "java.lang.Boolean", "boolean",
            "java.lang.Integer", "int",
            "java.lang.Long", "long",
            "java.lang.Short", "short",
            "java.lang.Byte", "byte",
            "java.lang.Character", "char",
            "java.lang.Float", "float",
            "java.lang.Double", "double");

    private static final Pattern EMPTY_ALREADY = Pattern.compile("0*\\.?0*[lLfFdD]?|\"\"|'\\\\0'"
            + "|[\\w.]*\\b(List|Set|Map|Stream)\\.of\\(\\)|[\\w.]*\\bempty(List|Set|Map)?\\(\\)"
            + "|new [\\w.]*(List|Set|Map)(<[^()]*>)?\\(\\)");

    private ReturnChanges() {}

    /** With {@code hasDefaultImports}, as in a cell, a replacement names classes simply. */
    static List<Change> at(TreePath path, WrittenCode code, boolean hasDefaultImports) {
        Tree tree = path.getLeaf();
        TreePath function = path;
        Tree returned;
        if (tree instanceof ReturnTree statement && statement.getExpression() != null) {
            returned = statement.getExpression();
        } else if (tree instanceof ExpressionTree && path.getParentPath().getLeaf() instanceof LambdaExpressionTree) {
            returned = tree;
        } else {
            return List.of();
        }
        do {
            function = function.getParentPath();
        } while (!(function.getLeaf() instanceof MethodTree || function.getLeaf() instanceof LambdaExpressionTree));
        Tree value = WrittenCode.withoutParentheses(returned);
        String text = code.text(value);
        String who = function.getLeaf() instanceof MethodTree method ? "`" + method.getName() + "`" : "the lambda";
        List<Change> changes = new ArrayList<>();
        for (String qualified : valuesFor(function, text, code)) {
            String shown = hasDefaultImports ? qualified.replaceFirst("^java\\.util\\.(stream\\.)?", "") : qualified;
            if (!text.equals(shown)) {
                changes.add(new Change(
                        Mutant.Operator.RETURN_VALUE,
                        path,
                        code.start(value),
                        code.end(value),
                        shown,
                        "No test checks that " + who + " returns anything but `" + shown + "` here."));
            }
        }
        return changes;
    }

    private static List<String> valuesFor(TreePath function, String returned, WrittenCode code) {
        String declared = code.resultOf(function);
        String type = UNBOXED.getOrDefault(declared, declared);
        if (type.equals("boolean")) {
            return List.of("true", "false");
        } else if (EMPTY_VALUES.containsKey(type)) {
            return EMPTY_ALREADY.matcher(returned).matches() ? List.of() : List.of(EMPTY_VALUES.get(type));
        }
        boolean promisesAValue = function.getLeaf() instanceof MethodTree method
                && method.getModifiers().getAnnotations().stream()
                        .anyMatch(mark -> mark.getAnnotationType().toString().matches("(.*\\.)?No[nt][Nn]ull"));
        return promisesAValue || type.matches("|void|java\\.lang\\.Void") ? List.of() : List.of("null");
    }

    /** Whether a function of this type may return null, which a choice between it and a primitive would unbox. */
    static boolean isBox(String type) {
        return UNBOXED.containsKey(type);
    }
}
