package litmus.internal.export.plain;

import static litmus.internal.export.plain.TreePaths.arguments;
import static litmus.internal.export.plain.TreePaths.child;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import litmus.internal.compile.JdkMembers;
import litmus.internal.compile.Mutability;
import litmus.internal.export.input.JUnitApi;
import litmus.internal.export.program.AttributedSources;
import litmus.internal.export.text.JavaCode;

/**
 * Writes the assertion that holds just when a condition does. It is the one that a developer would choose wherever that
 * means the same, and otherwise {@code assertTrue} of the condition itself.
 *
 * @param message an expression for the assertion's message, or empty
 * @param isKnownToPass whether the condition held in the notebook
 */
record ConditionWriter(FileRewriter source, JUnitCalls junit, String message, boolean isKnownToPass) {

    String write(TreePath condition, boolean expected) {
        Tree tree = condition.getLeaf();
        Optional<String> specific = Optional.empty();
        if (tree instanceof UnaryTree not && tree.getKind() == Tree.Kind.LOGICAL_COMPLEMENT) {
            return write(child(condition, not.getExpression()), !expected);
        } else if (tree instanceof BinaryTree both
                && (tree.getKind() == Tree.Kind.EQUAL_TO || tree.getKind() == Tree.Kind.NOT_EQUAL_TO)) {
            specific = identical(
                    child(condition, both.getLeftOperand()),
                    child(condition, both.getRightOperand()),
                    expected == (tree.getKind() == Tree.Kind.EQUAL_TO));
        } else if (source.meanings.calledBy(condition).endsWith(".equals")) {
            specific = equal(condition, expected);
        }
        return specific.orElseGet(() -> isTrue(source.code(condition), expected));
    }

    String isTrue(String condition, boolean expected) {
        return junit.assertion(expected ? "assertTrue" : "assertFalse", message, condition);
    }

    /** As {@code left == right} says. */
    Optional<String> identical(TreePath left, TreePath right, boolean expected) {
        TypeMirror leftType = source.meanings.typeOf(left);
        TypeMirror rightType = source.meanings.typeOf(right);
        if (leftType.getKind() == TypeKind.NULL || rightType.getKind() == TypeKind.NULL) {
            return Optional.of(junit.assertion(
                    expected ? "assertNull" : "assertNotNull",
                    message,
                    source.code(leftType.getKind() == TypeKind.NULL ? right : left)));
        } else if (!leftType.getKind().isPrimitive() && !rightType.getKind().isPrimitive()) {
            boolean isEnum =
                    source.meanings.isA(leftType, "java.lang.Enum") && source.meanings.isA(rightType, "java.lang.Enum");
            return Optional.of(compare(isEnum ? "Equals" : "Same", expected, left, right, source::code));
        }
        Set<TypeKind> kinds = EnumSet.of(source.meanings.primitiveOf(leftType), source.meanings.primitiveOf(rightType));
        if (kinds.contains(TypeKind.NONE)) {
            return Optional.empty();
        } else if (right.getLeaf() instanceof LiteralTree literal && literal.getValue() instanceof Boolean value) {
            return Optional.of(write(left, expected == value));
        } else if (kinds.contains(TypeKind.DOUBLE) || kinds.contains(TypeKind.FLOAT)) {
            // JUnit takes NaN for equal to itself. A margin of zero makes it take -0.0 for 0.0, as == does.
            String margin = kinds.contains(TypeKind.DOUBLE) ? "0.0" : "0.0f";
            return expected && (isNumber(left) || isNumber(right))
                    ? Optional.of(compare("Equals", true, left, right, this::unboxed, margin))
                    : Optional.empty();
        }
        // Only Jupiter has overloads for a primitive and its own box, and they let null differ from any number.
        boolean takesBox =
                expected && kinds.size() == 1 && junit.api == JUnitApi.JUPITER && junit.has("assertInstanceOf");
        return Optional.of(compare("Equals", expected, left, right, takesBox ? source::code : this::unboxed));
    }

    private Optional<String> equal(TreePath call, boolean expected) {
        List<TreePath> arguments = arguments(call);
        String method = source.meanings.calledBy(call);
        if (method.equals("java.util.Arrays.equals") && arguments.size() == 2) {
            // JUnit compares other arrays in depth, or with a margin.
            boolean isFlat = arguments.stream()
                    .allMatch(array -> source.meanings
                            .typeOf(array)
                            .toString()
                            .matches("(byte|char|short|int|long|boolean|java\\.lang\\.String)\\[]"));
            return expected && isFlat
                    ? Optional.of(compare("ArrayEquals", true, arguments.get(0), arguments.get(1), source::code))
                    : Optional.empty();
        }
        boolean isNullSafe = method.equals("java.util.Objects.equals");
        ExecutableElement called = (ExecutableElement) source.trees.getElement(call);
        boolean isObjects = arguments.size() == 1
                && called.getParameters().get(0).asType().toString().equals("java.lang.Object");
        Optional<TreePath> target = isNullSafe
                ? Optional.of(arguments.get(0))
                : TreePaths.target(call)
                        .filter(each -> isObjects && !each.getLeaf().toString().equals("super"));
        if (target.isEmpty()) {
            return Optional.empty();
        }
        TreePath left = target.get();
        TreePath right = arguments.get(arguments.size() - 1);
        // For arrays and primitives, JUnit has overloads that mean something else.
        boolean areObjects = Stream.of(left, right)
                .map(source.meanings::typeOf)
                .noneMatch(type ->
                        type instanceof ArrayType || type.getKind().isPrimitive() || type.getKind() == TypeKind.NULL);
        // A null target fails the check, where JUnit would compare it.
        boolean nullsAgree = isNullSafe || isNeverNull(left) || (expected && (isNeverNull(right) || isKnownToPass));
        if (areObjects && nullsAgree && isSymmetric(source.meanings.typeOf(left), source.meanings.typeOf(right))) {
            return Optional.of(compare("Equals", expected, left, right, source::code));
        }
        return areObjects && isNeverNull(left)
                ? Optional.of(junit.assertion(
                        expected ? "assertEquals" : "assertNotEquals", message, source.code(left), source.code(right)))
                : Optional.empty();
    }

    /** People write the expected value last in a comparison, and JUnit wants it first. They swap unless the order may matter. */
    private String compare(
            String how,
            boolean expected,
            TreePath left,
            TreePath right,
            Function<TreePath, String> code,
            String... more) {
        boolean swaps = (right.getLeaf() instanceof LiteralTree && !(left.getLeaf() instanceof LiteralTree))
                || (!isSample(left)
                        && (isSample(right)
                                || (source.meanings.isSteady(right) && !source.meanings.isSteady(left))
                                || (isInert(left) && isInert(right))));
        List<String> all = new ArrayList<>(List.of(code.apply(swaps ? right : left), code.apply(swaps ? left : right)));
        all.addAll(List.of(more));
        return junit.assertion((expected ? "assert" : "assertNot") + how, message, all.toArray(String[]::new));
    }

    private String unboxed(TreePath value) {
        TypeMirror type = source.meanings.typeOf(value);
        return type.getKind().isPrimitive()
                ? source.code(value)
                : source.operand(value) + "."
                        + source.meanings.primitiveOf(type).name().toLowerCase(Locale.ROOT) + "Value()";
    }

    /** Whether {@code a.equals(b)} is {@code b.equals(a)}: by the JDK's contract, or because the same method decides both. */
    private boolean isSymmetric(TypeMirror first, TypeMirror second) {
        if (!(source.types.asElement(source.types.erasure(first)) instanceof TypeElement one)
                || !(source.types.asElement(source.types.erasure(second)) instanceof TypeElement other)) {
            return false;
        }
        Predicate<TypeElement> isValue = type -> type.toString().startsWith("java.")
                && (type.getModifiers().contains(Modifier.FINAL)
                        || Mutability.isJdkValue(type.toString())
                        || Stream.of("List", "Set", "Map")
                                .anyMatch(name -> source.meanings.isA(type.asType(), "java.util." + name)));
        return (isValue.test(one) && isValue.test(other))
                || (one.equals(other)
                        && (one.getModifiers().contains(Modifier.FINAL)
                                || one.getKind() == ElementKind.ENUM
                                || (isKnownToPass && source.meanings.isLeafClass(one))));
    }

    /** Whether it is made of literals and constants, and so is the same whenever it is evaluated. */
    private boolean isSample(TreePath value) {
        return AttributedSources.within(value, ExpressionTree.class).stream().allMatch(part -> {
            Element element = source.trees.getElement(part);
            if (element instanceof VariableElement variable) {
                return variable.getConstantValue() != null
                        || variable.getKind() == ElementKind.ENUM_CONSTANT
                        || variable.getSimpleName().contentEquals("class");
            }
            return !(element instanceof ExecutableElement method)
                    || isFactory(method)
                    || source.meanings.isValueConstructor(method);
        });
    }

    private static boolean isFactory(ExecutableElement method) {
        return JdkMembers.nameOf(method)
                        .matches("java\\.[\\w.]+\\.(of\\w*|asList|empty\\w*|singleton\\w*|valueOf|entry)")
                && method.getModifiers().contains(Modifier.STATIC);
    }

    private boolean isInert(TreePath value) {
        return AttributedSources.within(value, ExpressionTree.class).stream()
                .map(TreePath::getLeaf)
                .noneMatch(JavaCode::isStatement);
    }

    private boolean isNeverNull(TreePath value) {
        Tree tree = value.getLeaf();
        return tree instanceof NewClassTree
                || tree instanceof BinaryTree
                || (tree instanceof LiteralTree literal && literal.getValue() != null)
                || (source.trees.getElement(value) instanceof ExecutableElement method && isFactory(method));
    }

    /** A literal, which cannot be NaN. */
    static boolean isNumber(TreePath value) {
        return value.getLeaf() instanceof UnaryTree signed
                ? signed.getExpression() instanceof LiteralTree
                : value.getLeaf() instanceof LiteralTree;
    }
}
