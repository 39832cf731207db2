package litmus.internal.compile;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;

/** Recognizes a statement such as {@code Config.current().setMode(2);}, which can only be there to change static state. */
final class LibrarySetters {
    private LibrarySetters() {}

    /** The static member that the statement starts from, if it is of that kind. The member may be anyone's. */
    static Optional<Element> startOf(TreePath statement, Trees trees) {
        ExpressionTree expression = ((ExpressionStatementTree) statement.getLeaf()).getExpression();
        TreePath path = new TreePath(statement, expression);
        if (expression instanceof AssignmentTree assignment) {
            return staticStart(new TreePath(path, assignment.getVariable()), trees);
        }
        return expression instanceof MethodInvocationTree call
                        && trees.getElement(new TreePath(path, call.getMethodSelect()))
                                instanceof ExecutableElement method
                        && JvmState.SETTER.matcher(method.getSimpleName()).matches()
                ? staticStart(path, trees)
                : Optional.empty();
    }

    private static Optional<Element> staticStart(TreePath chain, Trees trees) {
        if (chain.getLeaf() instanceof MethodInvocationTree call) {
            // Otherwise it may be there to change an argument, as reset(mock) is.
            return call.getArguments().stream().allMatch(argument -> isNewOrFixed(new TreePath(chain, argument), trees))
                    ? staticStart(new TreePath(chain, call.getMethodSelect()), trees)
                    : Optional.empty();
        }
        Element member = trees.getElement(chain);
        if (member != null && member.getModifiers().contains(Modifier.STATIC)) {
            return Optional.of(member);
        }
        return chain.getLeaf() instanceof MemberSelectTree select
                ? staticStart(new TreePath(chain, select.getExpression()), trees)
                : Optional.empty();
    }

    private static boolean isNewOrFixed(TreePath argument, Trees trees) {
        Tree tree = argument.getLeaf();
        return tree instanceof NewClassTree
                || tree instanceof LambdaExpressionTree
                || tree instanceof MemberReferenceTree
                || tree instanceof LiteralTree
                || Mutability.of(trees.getTypeMirror(argument)) != Mutability.CHANGEABLE;
    }
}
