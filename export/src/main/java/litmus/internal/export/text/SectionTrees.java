package litmus.internal.export.text;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.EmptyStatementTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import litmus.internal.language.Construct;
import litmus.internal.source.SyntaxTree;
import org.jspecify.annotations.Nullable;

/** Tells where the sections are among some statements, which have them as {@code if (SECTION("name")) { … }}. */
record SectionTrees(SyntaxTree syntax) {
    boolean holdsOnlySections(Tree tree) {
        return tree instanceof BlockTree block
                ? block.getStatements().stream().allMatch(this::holdsOnlySections)
                : tree instanceof EnhancedForLoopTree loop
                        ? holdsOnlySections(loop.getStatement())
                        : tree instanceof ForLoopTree loop
                                ? holdsOnlySections(loop.getStatement())
                                : isSection(tree) || tree instanceof EmptyStatementTree;
    }

    boolean holdsSection(@Nullable Tree tree) {
        return tree != null
                && syntax.all(IfTree.class).stream()
                        .anyMatch(each -> isSection(each) && JavaCode.holds(syntax, tree, each));
    }

    static boolean isLoop(Tree tree) {
        return tree instanceof ForLoopTree || tree instanceof EnhancedForLoopTree;
    }

    static boolean isSection(Tree tree) {
        return tree instanceof IfTree choice && Construct.is(calledBy(choice), Construct.Kind.SECTION);
    }

    static String calledBy(IfTree choice) {
        return JavaCode.withoutParentheses(choice.getCondition()) instanceof MethodInvocationTree call
                ? call.getMethodSelect().toString()
                : "";
    }
}
