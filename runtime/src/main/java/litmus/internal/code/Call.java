package litmus.internal.code;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/**
 * A call of a method or a constructor.
 *
 * @param receiver the object before the dot; null if there is none, or if it is {@code this} or {@code super}
 */
record Call(
        TreePath path, ExecutableElement method, @Nullable TreePath receiver, List<Argument> arguments) {
    record Argument(VariableElement parameter, TreePath value) {}

    /** Empty if the compiler cannot tell what is called. */
    static Optional<Call> at(TreePath path, OwnDeclarations own) {
        if (!(own.trees.getElement(path) instanceof ExecutableElement method)) {
            return Optional.empty();
        }
        List<? extends ExpressionTree> values = path.getLeaf() instanceof NewClassTree creation
                ? creation.getArguments()
                : ((MethodInvocationTree) path.getLeaf()).getArguments();
        List<? extends VariableElement> parameters = method.getParameters();
        List<Argument> arguments = new ArrayList<>();
        for (int at = 0; at < values.size() && !parameters.isEmpty(); at++) {
            arguments.add(new Argument(
                    parameters.get(Math.min(at, parameters.size() - 1)), new TreePath(path, values.get(at))));
        }
        TreePath receiver = path.getLeaf() instanceof MethodInvocationTree call
                        && call.getMethodSelect() instanceof MemberSelectTree select
                        && !method.getModifiers().contains(Modifier.STATIC)
                        && !isThis(select.getExpression())
                ? new TreePath(new TreePath(path, select), select.getExpression())
                : null;
        return Optional.of(new Call(path, method, receiver, arguments));
    }

    private static boolean isThis(ExpressionTree value) {
        return value instanceof IdentifierTree name && name.getName().toString().matches("this|super");
    }
}
