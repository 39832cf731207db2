package litmus.internal.export.plain;

import static java.util.stream.Collectors.joining;
import static litmus.internal.export.plain.TreePaths.arguments;

import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.List;
import java.util.Optional;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import litmus.check.CheckForm;

/** Writes one call of the test language as statements, without their semicolons. Nothing where it has no plain form. */
record CheckWriter(FileRewriter source, JUnitCalls junit, ConditionWriter conditions) {

    Optional<List<String>> write(TreePath call) {
        String word = source.meanings.wordOf(call);
        List<TreePath> arguments = arguments(call);
        Optional<CheckForm> form = CheckForm.named(word);
        if (form.isPresent()) {
            return switch (form.get().method()) {
                case "that" -> new MatcherWriter(source, junit, conditions).write(arguments.get(0), arguments.get(1));
                case "expecting" -> exception(arguments);
                default -> comparison(form.get().method(), arguments).map(List::of);
            };
        }
        return switch (word) {
            case "FAIL", "FAIL_CHECK", "EXO_FAIL" ->
                Optional.of(List.of(junit.name("fail") + "(" + text(arguments, "\"failed\"") + ")"));
            case "ctest_fail" ->
                Optional.of(List.of(junit.name("fail") + "("
                        + (arguments.size() == 1
                                ? source.code(arguments.get(0))
                                : "String.format("
                                        + arguments.stream().map(source::code).collect(joining(", ")) + ")")
                        + ")"));
            case "SKIP", "EXO_SKIP" -> Optional.of(List.of(junit.skip(text(arguments, "\"skipped\""))));
            case "SUCCEED" ->
                Optional.of(
                        arguments.stream().allMatch(source.meanings::isSteady)
                                ? List.of()
                                : List.of(junit.assertion("assertTrue", text(arguments, ""), "true")));
            case "EXO_RESULT" -> Optional.of(returned(arguments.get(0)));
            case "display" -> Optional.of(List.of("System.out.println(" + source.code(arguments.get(0)) + ")"));
            default -> Optional.empty();
        };
    }

    private List<String> returned(TreePath value) {
        if (source.meanings.primitiveOf(source.meanings.typeOf(value)) != TypeKind.BOOLEAN) {
            return source.text(value).matches("[1-9]")
                    ? List.of()
                    : List.of(conditions.isTrue(source.operand(value) + " != 0", true));
        }
        return switch (source.text(value)) {
            case "true" -> List.of();
            case "false" -> List.of(junit.name("fail") + "(\"failed\")");
            default -> List.of(conditions.write(value, true));
        };
    }

    private Optional<String> comparison(String method, List<TreePath> arguments) {
        TreePath first = arguments.get(0);
        TreePath last = arguments.get(arguments.size() - 1);
        String message = conditions.message();
        return switch (method) {
            case "isTrue", "isFalse" -> Optional.of(conditions.write(first, method.equals("isTrue")));
            case "equalInts", "equalUnsigned", "unequalInts", "unequalUnsigned" ->
                conditions
                        .identical(first, last, method.startsWith("equal"))
                        .filter(assertion -> arguments.stream()
                                .anyMatch(each ->
                                        source.meanings.typeOf(each).getKind().isPrimitive()))
                        .or(() -> Optional.of(conditions.isTrue(
                                "(long) " + source.operand(first) + " == " + source.operand(last),
                                method.startsWith("equal"))));
            case "same", "notSame" ->
                Optional.of(junit.assertion(
                        method.equals("same") ? "assertSame" : "assertNotSame",
                        message,
                        source.code(first),
                        source.code(last)));
            case "isNull", "notNull" ->
                Optional.of(junit.assertion(
                        method.equals("isNull") ? "assertNull" : "assertNotNull", message, source.code(first)));
            case "equalStrings" ->
                Optional.of(
                        last.getLeaf().getKind() == Tree.Kind.STRING_LITERAL
                                ? junit.assertion("assertEquals", message, source.code(last), source.code(first))
                                : conditions.isTrue(
                                        source.operand(first) + ".equals(" + source.code(last) + ")", true));
            case "unequalStrings" ->
                Optional.of(junit.assertion("assertNotEquals", message, source.code(first), source.code(last)));
            default -> Optional.empty();
        };
    }

    private Optional<List<String>> exception(List<TreePath> arguments) {
        TreePath code = arguments.get(0);
        if (arguments.size() == 1) {
            if (junit.has("assertDoesNotThrow") && code.getLeaf() instanceof LambdaExpressionTree) {
                return Optional.of(
                        List.of(junit.assertion("assertDoesNotThrow", conditions.message(), source.code(code))));
            }
            return code.getLeaf() instanceof LambdaExpressionTree lambda
                    ? Optional.of(List.of(source.code(new TreePath(code, lambda.getBody()))))
                    : Optional.empty();
        }
        String type = source.code(arguments.get(1));
        String assertion = junit.has("assertThrows")
                ? junit.assertion("assertThrows", conditions.message(), type, source.code(code))
                : junit.helper("expectThrows") + "(" + type + ", " + source.code(code) + ")";
        if (arguments.size() == 2) {
            return Optional.of(List.of(assertion));
        }
        TypeMirror thrown = ((DeclaredType) source.meanings.typeOf(arguments.get(1)))
                .getTypeArguments()
                .get(0);
        String name = source.newName("thrown", code);
        String match = source.meanings.wordOf(arguments.get(2)).equals("withMessageContaining")
                ? conditions.isTrue(
                        name + ".getMessage().contains("
                                + source.code(arguments(arguments.get(2)).get(0)) + ")",
                        true)
                : new MatcherWriter(source, junit, conditions)
                        .assertion(new MatcherWriter.Subject(name, thrown), arguments.get(2))
                        .orElse("");
        return match.isEmpty()
                ? Optional.empty()
                : Optional.of(List.of(source.imports.typeName(thrown) + " " + name + " = " + assertion, match));
    }

    /** The parts as one string. */
    String text(List<TreePath> parts, String ifNone) {
        if (parts.isEmpty()) {
            return ifNone;
        }
        boolean startsWithText = source.meanings.isA(source.meanings.typeOf(parts.get(0)), "java.lang.String");
        return (startsWithText ? "" : "\"\" + ")
                + parts.stream()
                        .map(part -> parts.size() == 1 && startsWithText ? source.code(part) : shown(part))
                        .collect(joining(" + "));
    }

    /** As an operand of {@code +}. */
    String shown(TreePath value) {
        return source.meanings.typeOf(value) instanceof ArrayType
                ? source.imports.className("java.util.Arrays") + ".toString(" + source.code(value) + ")"
                : source.operand(value);
    }
}
