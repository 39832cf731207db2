package litmus.internal.code;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.YieldTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Where the user's code puts each value, whatever the order in which it runs. {@link StoredCode} follows that. */
final class ValueFlow extends TreePathScanner<@Nullable Void, @Nullable Void> {
    /** By the element of a variable or a method, or by the tree of a switch or of a lambda's block. */
    private final Map<Object, List<TreePath>> values = new HashMap<>();

    private final OwnDeclarations own;

    final List<Store> stores = new ArrayList<>();

    /**
     * A value that goes into an array, a collection or another object.
     *
     * @param parameter that of a method of the user's, which must keep its argument for this to count
     */
    record Store(
            TreePath container, TreePath value, @Nullable Element parameter) {}

    ValueFlow(OwnDeclarations own, List<CompilationUnitTree> units) {
        this.own = own;
        units.forEach(unit -> scan(new TreePath(unit), null));
    }

    /** What a variable is given, or what a method, a switch or a lambda's block gives. */
    List<TreePath> valuesOf(Object holder) {
        return values.getOrDefault(holder, List.of());
    }

    @Override
    public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
        if (tree != null) {
            note(new TreePath(getCurrentPath(), tree));
        }
        return super.scan(tree, null);
    }

    private void note(TreePath path) {
        Tree tree = path.getLeaf();
        if (tree instanceof VariableTree variable) {
            give(own.trees.getElement(path), path, variable.getInitializer());
        } else if (tree instanceof AssignmentTree assignment) {
            TreePath target = new TreePath(path, assignment.getVariable());
            if (target.getLeaf() instanceof ArrayAccessTree) {
                stores.add(new Store(target, new TreePath(path, assignment.getExpression()), null));
            } else {
                give(own.trees.getElement(target), path, assignment.getExpression());
            }
        } else if (tree instanceof EnhancedForLoopTree loop) {
            give(own.trees.getElement(new TreePath(path, loop.getVariable())), path, loop.getExpression());
        } else if (tree instanceof InstanceOfTree test && test.getPattern() instanceof BindingPatternTree pattern) {
            give(own.trees.getElement(new TreePath(path, pattern.getVariable())), path, test.getExpression());
        } else if (tree instanceof ReturnTree result) {
            give(returnedFrom(path), path, result.getExpression());
        } else if (tree instanceof YieldTree result) {
            give(switchAround(path), path, result.getValue());
        } else if (tree instanceof CaseTree arm && arm.getBody() instanceof ExpressionTree value) {
            give(path.getParentPath().getLeaf(), path, value);
        } else if (tree instanceof MethodInvocationTree || tree instanceof NewClassTree) {
            Call.at(path, own).ifPresent(call -> call.arguments().forEach(argument -> noteArgument(call, argument)));
        }
    }

    private void noteArgument(Call call, Call.Argument argument) {
        ExecutableElement method = call.method();
        TreePath receiver = call.receiver();
        if (own.isOwn(method) && receiver != null) {
            // It belongs to this one object, and not to the class's fields as such.
            stores.add(new Store(receiver, argument.value(), argument.parameter()));
        } else if (own.isOwn(method)) {
            if (!(call.path().getLeaf() instanceof NewClassTree)) {
                give(argument.parameter(), argument.value());
            }
        } else if (own.isFunctional(argument.parameter().asType())) {
            noteCallback(call, argument.value());
        } else if (receiver != null && !isObject(argument.parameter())) {
            stores.add(new Store(receiver, argument.value(), null));
        } else if (fillsAnArgument(method)) {
            call.arguments().forEach(other -> stores.add(new Store(other.value(), argument.value(), null)));
        }
    }

    /** As in {@code forEach}, it is given the elements. As in {@code computeIfAbsent}, what it gives may be kept. */
    private void noteCallback(Call call, TreePath callback) {
        TreePath container = call.receiver() != null
                ? call.receiver()
                : call.arguments().get(0).value();
        if (callback.getLeaf() instanceof LambdaExpressionTree lambda) {
            lambda.getParameters().forEach(each -> give(own.trees.getElement(new TreePath(callback, each)), container));
            if (call.method().getSimpleName().toString().matches("compute.*|merge|replaceAll|setAll")) {
                stores.add(new Store(container, new TreePath(callback, lambda.getBody()), null));
            }
        } else if (callback.getLeaf() instanceof MemberReferenceTree reference) {
            stores.add(new Store(new TreePath(callback, reference.getQualifierExpression()), container, null));
        }
    }

    /** A collection takes an {@code Object} only to look for it. */
    private static boolean isObject(VariableElement parameter) {
        return parameter.asType().toString().equals(Object.class.getName());
    }

    /** Such as {@code Arrays.fill}, {@code System.arraycopy} and {@code Collections.addAll}. */
    private static boolean fillsAnArgument(ExecutableElement method) {
        return method.getModifiers().contains(Modifier.STATIC)
                && (method.getReturnType().getKind() == TypeKind.VOID
                        || method.getSimpleName().contentEquals("addAll"));
    }

    private @Nullable Object returnedFrom(TreePath statement) {
        TreePath path = statement;
        while (path != null
                && !(path.getLeaf() instanceof LambdaExpressionTree)
                && !(path.getLeaf() instanceof MethodTree)) {
            path = path.getParentPath();
        }
        if (path == null) {
            return null;
        }
        return path.getLeaf() instanceof LambdaExpressionTree lambda ? lambda.getBody() : own.trees.getElement(path);
    }

    private static @Nullable Tree switchAround(TreePath statement) {
        for (Tree around : statement) {
            if (around instanceof SwitchExpressionTree) {
                return around;
            }
        }
        return null;
    }

    private void give(@Nullable Object holder, TreePath parent, @Nullable Tree value) {
        if (value != null) {
            give(holder, new TreePath(parent, value));
        }
    }

    private void give(@Nullable Object holder, TreePath value) {
        if (holder != null) {
            values.computeIfAbsent(holder, key -> new ArrayList<>()).add(value);
        }
    }
}
