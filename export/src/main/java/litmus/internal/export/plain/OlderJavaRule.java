package litmus.internal.export.plain;

import static java.util.stream.Collectors.joining;
import static litmus.internal.export.plain.TreePaths.arguments;

import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import litmus.internal.export.text.JavaCode;
import org.jspecify.annotations.Nullable;

/** Writes what notebooks commonly use of newer Java, where an older one can say the same. javac then names the rest. */
record OlderJavaRule(FileRewriter source, int release) implements FileRewriter.Rule {
    private static final Pattern VAR = Pattern.compile("\\A((?:final\\s+|@[\\w.]+\\s+)*)var(?=\\s)");

    @Override
    public Optional<String> rewrite(TreePath path) {
        Tree tree = path.getLeaf();
        if (tree instanceof VariableTree
                && release < (path.getParentPath().getLeaf() instanceof LambdaExpressionTree ? 11 : 10)
                && VAR.matcher(source.text(path)).find()) {
            String type = source.imports.typeName(source.trees.getElement(path).asType());
            return Optional.of(VAR.matcher(source.inside(path)).replaceFirst("$1" + Matcher.quoteReplacement(type)));
        } else if (tree instanceof LiteralTree literal
                && source.text(path).startsWith("\"\"\"")
                && (release < 15 || !canBeMoved(path))) {
            String lines = Stream.of(literal.getValue().toString().split("(?<=\\n)"))
                    .map(JavaCode::quote)
                    .collect(joining("\n        + "));
            Tree parent = path.getParentPath().getLeaf();
            return Optional.of(
                    lines.contains("\n")
                                    && (parent instanceof MemberSelectTree
                                            || parent instanceof MemberReferenceTree
                                            || parent instanceof TypeCastTree)
                            ? "(" + lines + ")"
                            : lines);
        }
        return tree instanceof MethodInvocationTree call
                        && call.getTypeArguments().isEmpty()
                ? Optional.ofNullable(call(path))
                : Optional.empty();
    }

    /** Lines are moved left by the margin of the code around them, which must leave those of a text block in line. */
    private boolean canBeMoved(TreePath block) {
        int margin = TreePaths.outer(block, Tree.class)
                .mapToInt(outer -> JavaCode.marginAt(source.file.text(), Math.max(0, source.start(outer)))
                        .length())
                .max()
                .orElse(0);
        int own = Math.max(
                margin,
                JavaCode.marginAt(source.file.text(), source.start(block)).length());
        return source.text(block)
                .lines()
                .skip(1)
                .allMatch(line ->
                        line.isEmpty() || line.length() - line.stripLeading().length() >= own);
    }

    private @Nullable String call(TreePath call) {
        List<TreePath> arguments = arguments(call);
        Supplier<String> all = () -> arguments.stream().map(source::code).collect(joining(", "));
        Supplier<String> target = () -> source.operand(TreePaths.target(call).orElseThrow());
        return switch (source.meanings.calledBy(call)) {
            case "java.util.List.of" ->
                since(
                        9,
                        () -> arguments.isEmpty()
                                ? collections() + ".emptyList()"
                                : unmodifiable("List", call, asList(all.get())));
            case "java.util.Set.of" ->
                since(
                        9,
                        () -> arguments.isEmpty()
                                ? collections() + ".emptySet()"
                                : unmodifiable(
                                        "Set",
                                        call,
                                        "new " + source.imports.className("java.util.HashSet") + "<>("
                                                + asList(all.get()) + ")"));
            case "java.util.Map.of" ->
                since(
                        9,
                        () -> arguments.isEmpty()
                                ? collections() + ".emptyMap()"
                                : arguments.size() == 2
                                        ? collections() + ".singletonMap(" + all.get() + ")"
                                        : mapOf(call, arguments));
            case "java.util.List.copyOf" ->
                since(
                        10,
                        () -> collections() + ".unmodifiableList(new " + source.imports.className("java.util.ArrayList")
                                + "<>(" + all.get() + "))");
            case "java.util.Optional.orElseThrow" ->
                arguments.isEmpty() ? since(10, () -> target.get() + ".get()") : null;
            case "java.util.Optional.isEmpty" -> since(11, () -> "!" + target.get() + ".isPresent()");
            case "java.nio.file.Path.of" ->
                since(11, () -> source.imports.className("java.nio.file.Paths") + ".get(" + all.get() + ")");
            case "java.nio.file.Files.readString" ->
                since(
                        11,
                        () -> "new String(" + source.imports.className("java.nio.file.Files") + ".readAllBytes("
                                + source.code(arguments.get(0)) + "), "
                                + (arguments.size() == 1 ? utf8() : source.code(arguments.get(1))) + ")");
            case "java.nio.file.Files.writeString" ->
                arguments.size() == 2
                                && source.meanings.isA(source.meanings.typeOf(arguments.get(1)), "java.lang.String")
                        ? since(
                                11,
                                () -> source.imports.className("java.nio.file.Files") + ".write("
                                        + source.code(arguments.get(0)) + ", " + source.operand(arguments.get(1))
                                        + ".getBytes(" + utf8() + "))")
                        : null;
            case "java.lang.String.repeat" ->
                since(
                        11,
                        () -> "String.join(\"\", " + collections() + ".nCopies(" + all.get() + ", " + target.get()
                                + "))");
            case "java.lang.String.isBlank" ->
                since(11, () -> target.get() + ".codePoints().allMatch(Character::isWhitespace)");
            case "java.lang.String.strip" ->
                since(
                        11,
                        () -> target.get()
                                + ".replaceAll(\"^\\\\p{javaWhitespace}+|\\\\p{javaWhitespace}+\\\\z\", \"\")");
            case "java.lang.String.formatted" ->
                since(15, () -> "String.format(" + target.get() + (arguments.isEmpty() ? "" : ", ") + all.get() + ")");
            case "java.util.stream.Stream.toList" ->
                since(
                        16,
                        () -> unmodifiable(
                                "List",
                                call,
                                target.get() + ".collect(" + source.imports.className("java.util.stream.Collectors")
                                        + ".toList())"));
            case "java.util.List.getFirst" -> since(21, () -> target.get() + ".iterator().next()");
            default -> null;
        };
    }

    private @Nullable String since(int first, Supplier<String> older) {
        return release < first ? older.get() : null;
    }

    /** The wrapper is left out where nothing could try to change the collection. */
    private String unmodifiable(String kind, TreePath call, String collection) {
        TreePath user = call.getParentPath();
        boolean isOnlyRead = user.getLeaf() instanceof EnhancedForLoopTree
                || (user.getLeaf() instanceof NewClassTree
                        && source.meanings.typeOf(user).toString().startsWith("java.util."))
                || source.meanings.calledBy(user).matches("litmus\\..*|java\\..*\\.(equals|addAll|containsAll|join)")
                || (user.getLeaf() instanceof MemberSelectTree select
                        && select.getIdentifier().toString().matches("equals|stream|contains|size|forEach"));
        return isOnlyRead ? collection : collections() + ".unmodifiable" + kind + "(" + collection + ")";
    }

    private String mapOf(TreePath call, List<TreePath> arguments) {
        String entry = source.imports.className("java.util.AbstractMap") + ".SimpleEntry<>(";
        String entries = IntStream.range(0, arguments.size() / 2)
                .mapToObj(at -> "new " + entry + source.code(arguments.get(2 * at)) + ", "
                        + source.code(arguments.get(2 * at + 1)) + ")")
                .collect(joining(", "));
        String getter = source.imports.className("java.util.Map") + ".Entry::get";
        return unmodifiable(
                "Map",
                call,
                source.imports.className("java.util.stream.Stream") + ".of(" + entries + ")\n        .collect("
                        + source.imports.className("java.util.stream.Collectors") + ".toMap(" + getter + "Key, "
                        + getter
                        + "Value))");
    }

    private String asList(String elements) {
        return source.imports.className("java.util.Arrays") + ".asList(" + elements + ")";
    }

    private String collections() {
        return source.imports.className("java.util.Collections");
    }

    private String utf8() {
        return source.imports.className("java.nio.charset.StandardCharsets") + ".UTF_8";
    }
}
