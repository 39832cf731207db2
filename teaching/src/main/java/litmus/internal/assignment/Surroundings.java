package litmus.internal.assignment;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import litmus.internal.source.SyntaxTree;

/**
 * What may stand at the place where a solution starts.
 *
 * @param tree the class, block, switch or expression that holds the place; empty at the top level of a part
 * @param owner the innermost class around the place
 * @param member the member of that class in which the place is
 */
record Surroundings(Kind kind, Optional<Tree> tree, Optional<ClassTree> owner, Optional<Tree> member) {
    /** These hold statements or clauses, such as an {@code else}, that take their meaning from the block around them. */
    private static final Set<Tree.Kind> TRANSPARENT =
            Set.of(Tree.Kind.IF, Tree.Kind.TRY, Tree.Kind.CASE, Tree.Kind.LABELED_STATEMENT, Tree.Kind.DO_WHILE_LOOP);

    /** The sorts of place. */
    enum Kind {
        /** The members of a class. */
        MEMBERS,
        /** The statements after an arrow, or of a method or a constructor. They may have to give a value. */
        BODY,
        /** Other statements, or the cases of a switch. */
        BLOCK,
        /** Anything else, which is mostly a piece of an expression. */
        VALUES
    }

    static Surroundings of(SyntaxTree syntax, int offset) {
        List<Tree> path = syntax.all(Tree.class).stream()
                .filter(tree -> syntax.start(tree) < offset && offset < syntax.end(tree))
                .toList();
        Optional<ClassTree> owner = path.stream()
                .filter(ClassTree.class::isInstance)
                .map(ClassTree.class::cast)
                .reduce((outer, inner) -> inner);
        Optional<Tree> member = owner.flatMap(
                type -> path.stream().skip(path.indexOf(type) + 1L).findFirst());
        for (int at = path.size() - 1; at >= 0; at--) {
            Tree tree = path.get(at);
            if (!TRANSPARENT.contains(tree.getKind())) {
                boolean isBody = tree instanceof BlockTree && at > 0 && takesBody(path.get(at - 1), tree, syntax);
                return new Surroundings(
                        isBody ? Kind.BODY : kindIn(tree, syntax, offset), Optional.of(tree), owner, member);
            }
        }
        return new Surroundings(Kind.BLOCK, Optional.empty(), owner, member);
    }

    private static Kind kindIn(Tree tree, SyntaxTree syntax, int offset) {
        if (tree instanceof ClassTree type && syntax.bodyStart(type) < offset) {
            return Kind.MEMBERS;
        }
        return switch (tree.getKind()) {
            case BLOCK, SWITCH, SWITCH_EXPRESSION -> Kind.BLOCK;
            default -> Kind.VALUES;
        };
    }

    /** The block of {@code CHECK_NOTHROW({ … })} is a lambda's only after rewriting, and gives no value. */
    private static boolean takesBody(Tree parent, Tree block, SyntaxTree syntax) {
        return parent instanceof MethodTree
                || (parent instanceof LambdaExpressionTree && syntax.start(parent) < syntax.start(block))
                || (parent instanceof CaseTree arm && arm.getCaseKind() == CaseTree.CaseKind.RULE);
    }
}
