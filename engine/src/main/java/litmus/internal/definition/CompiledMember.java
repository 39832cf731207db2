package litmus.internal.definition;

import static java.util.stream.Collectors.joining;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import litmus.internal.compile.Mutability;
import litmus.internal.compile.Symbols;
import litmus.internal.compile.Usage;
import litmus.internal.compile.UsageScanner;
import litmus.internal.value.Names;
import org.jspecify.annotations.Nullable;

/**
 * A definition as JShell last compiled it.
 *
 * @param key matches {@link LiveDefinition#key}
 * @param index its place among the overloads that share its wrapper
 * @param initializer what a variable's initializer touches
 * @param mutability the mutability of a variable's first value
 * @param hasState whether it is a class with a static field that can change
 * @param lastLine the line of the wrapper on which the user's text ends
 */
record CompiledMember(
        String key,
        String wrapper,
        int index,
        String id,
        Usage usage,
        Usage initializer,
        Mutability mutability,
        boolean hasState,
        int lastLine) {

    /** The members of an attributed wrapper. */
    static List<CompiledMember> of(TreePath path, Trees trees) {
        ClassTree wrapper = (ClassTree) path.getLeaf();
        Optional<VariableTree> variable = variableOf(wrapper);
        if (variable.isPresent()) {
            return List.of(variable(path, variable.get(), trees));
        }
        List<CompiledMember> members = new ArrayList<>();
        for (Tree tree : wrapper.getMembers()) {
            if (tree instanceof MethodTree method && method.getReturnType() != null) {
                String key = methodKey(
                        method.getName().toString(), parameterTypes(method, path.getCompilationUnit(), trees));
                members.add(
                        member(key, path, tree, members.size(), Usage.NONE, Mutability.CHANGEABLE, false, tree, trees));
            } else if (tree instanceof ClassTree type) {
                TreePath typePath = new TreePath(path, type);

                members.add(member(
                        Symbols.type(type.getSimpleName().toString()),
                        path,
                        tree,
                        0,
                        Usage.NONE,
                        Mutability.CHANGEABLE,
                        hasState(typePath, trees),
                        tree,
                        trees));
            }
        }
        return members;
    }

    static String methodKey(String name, String parameterTypes) {
        return name + "(" + parameterTypes.replaceAll("\\s", "") + ")";
    }

    /** The variable that a wrapper holds. */
    static Optional<VariableTree> variableOf(ClassTree wrapper) {
        for (Tree tree : wrapper.getMembers()) {
            if (tree instanceof VariableTree field
                    && !field.getName().toString().startsWith("stamp$")) {
                return Optional.of(field);
            }
        }
        return Optional.empty();
    }

    private static CompiledMember variable(TreePath path, VariableTree field, Trees trees) {
        String id = Symbols.variable(field.getName().toString());
        Tree last = field;
        Tree anonymous = null;
        Usage initializer = Usage.NONE;
        for (Tree tree : ((ClassTree) path.getLeaf()).getMembers()) {
            // JShell puts the initializer in the first statement of a method, and an anonymous class beside that.
            if (tree instanceof MethodTree method
                    && method.getBody().getStatements().get(0) instanceof VariableTree scratch) {
                last = scratch.getInitializer();
                initializer = initializer.plus(UsageScanner.of(path, last, trees));
            } else if (tree instanceof ClassTree) {
                anonymous = tree;
                initializer = initializer.plus(UsageScanner.of(path, tree, trees));
            }
        }
        Mutability mutability =
                Mutability.ofValue(trees.getTypeMirror(new TreePath(path, field)), new TreePath(path, last), trees);
        return member(
                id, path, field, 0, initializer, mutability, false, Objects.requireNonNullElse(anonymous, last), trees);
    }

    private static CompiledMember member(
            String key,
            TreePath path,
            Tree tree,
            int index,
            Usage initializer,
            Mutability mutability,
            boolean hasState,
            Tree last,
            Trees trees) {
        CompilationUnitTree unit = path.getCompilationUnit();
        Element element = trees.getElement(new TreePath(path, tree));
        String id = element == null ? key : Symbols.definitionOf(element).orElse(key);
        long end = trees.getSourcePositions().getEndPosition(unit, last);
        int lastLine = (int) unit.getLineMap().getLineNumber(Math.max(end - 1, 0));
        String wrapper = Names.SESSION_PACKAGE + "." + ((ClassTree) path.getLeaf()).getSimpleName();
        return new CompiledMember(
                key,
                wrapper,
                index,
                id,
                UsageScanner.of(path, tree, trees),
                initializer,
                mutability,
                hasState,
                lastLine);
    }

    private static boolean hasState(TreePath path, Trees trees) {
        for (Tree tree : ((ClassTree) path.getLeaf()).getMembers()) {
            TreePath inner = new TreePath(path, tree);
            if (tree instanceof ClassTree ? hasState(inner, trees) : isState(trees.getElement(inner))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isState(@Nullable Element member) {
        return member instanceof VariableElement field
                && field.getKind() == ElementKind.FIELD
                && field.getModifiers().contains(Modifier.STATIC)
                && field.getConstantValue() == null;
    }

    private static String parameterTypes(MethodTree method, CompilationUnitTree unit, Trees trees) {
        SourcePositions positions = trees.getSourcePositions();
        try {
            CharSequence text = unit.getSourceFile().getCharContent(true);
            return method.getParameters().stream()
                    .map(VariableTree::getType)
                    .map(type -> text.subSequence(
                            (int) positions.getStartPosition(unit, type), (int) positions.getEndPosition(unit, type)))
                    .collect(joining(","));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
