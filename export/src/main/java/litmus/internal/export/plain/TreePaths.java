package litmus.internal.export.plain;

import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Steps from one tree to those around it and inside it. */
final class TreePaths {
    private TreePaths() {}

    /** Without any parentheses around it. */
    static TreePath child(TreePath parent, Tree tree) {
        TreePath path = new TreePath(parent, tree);
        return tree instanceof ParenthesizedTree outer ? child(path, outer.getExpression()) : path;
    }

    static List<TreePath> arguments(TreePath call) {
        return ((MethodInvocationTree) call.getLeaf())
                .getArguments().stream().map(argument -> child(call, argument)).toList();
    }

    /** What stands before the dot of a call. */
    static Optional<TreePath> target(TreePath call) {
        return call.getLeaf() instanceof MethodInvocationTree invocation
                        && invocation.getMethodSelect() instanceof MemberSelectTree select
                ? Optional.of(child(new TreePath(call, select), select.getExpression()))
                : Optional.empty();
    }

    /** The trees of this type around it, innermost first. */
    static Stream<TreePath> outer(TreePath path, Class<? extends Tree> type) {
        return Stream.iterate(path.getParentPath(), Objects::nonNull, TreePath::getParentPath)
                .filter(each -> type.isInstance(each.getLeaf()));
    }
}
