package litmus.internal.mutate;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.List;
import litmus.internal.mutant.Mutant;

/** Removes a call that is made only for what it does. */
final class CallChanges {
    private CallChanges() {}

    static List<Change> at(TreePath path, WrittenCode code) {
        Tree tree = path.getLeaf();
        Tree parent = path.getParentPath().getLeaf();
        boolean isInHeader =
                parent instanceof ForLoopTree loop && !loop.getStatement().equals(tree);
        Tree called = tree instanceof ExpressionStatementTree statement && !isInHeader
                ? statement.getExpression()
                : parent instanceof LambdaExpressionTree
                                && code.resultOf(path.getParentPath()).equals("void")
                        ? tree
                        : null;
        if (!(called instanceof MethodInvocationTree call)) {
            return List.of();
        }
        String name = call.getMethodSelect() instanceof MemberSelectTree select
                ? select.getIdentifier().toString()
                : call.getMethodSelect().toString();
        if (name.equals("super") || name.equals("this")) {
            return List.of();
        }
        boolean isOneOfMany = parent instanceof BlockTree
                || (parent instanceof CaseTree label && label.getCaseKind() == CaseTree.CaseKind.STATEMENT);
        return List.of(Change.of(
                Mutant.Operator.REMOVED_CALL,
                path,
                code,
                isOneOfMany ? "" : "{ }",
                "No test checks what this call of `" + name + "` does."));
    }
}
