package litmus.internal.mutate;

import static litmus.internal.mutant.Mutant.Operator.BOUNDARY;
import static litmus.internal.mutant.Mutant.Operator.FIXED_CONDITION;
import static litmus.internal.mutant.Mutant.Operator.NEGATED_CONDITION;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.PatternTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Moves the boundary of a comparison, negates a condition, and makes one always false or always true. */
final class ConditionChanges {
    /** The {@code shifted} operator differs only where both sides are equal. */
    private record Comparison(String operator, String opposite, String shifted) {}

    private static final Map<Tree.Kind, Comparison> COMPARISONS = Map.of(
            Tree.Kind.LESS_THAN, new Comparison("<", ">=", "<="),
            Tree.Kind.LESS_THAN_EQUAL, new Comparison("<=", ">", "<"),
            Tree.Kind.GREATER_THAN, new Comparison(">", "<=", ">="),
            Tree.Kind.GREATER_THAN_EQUAL, new Comparison(">=", "<", ">"),
            Tree.Kind.EQUAL_TO, new Comparison("==", "!=", ""),
            Tree.Kind.NOT_EQUAL_TO, new Comparison("!=", "==", ""));

    private ConditionChanges() {}

    static List<Change> at(TreePath path, WrittenCode code) {
        Tree tree = path.getLeaf();
        if (!(tree instanceof ExpressionTree) || tree instanceof ParenthesizedTree) {
            return List.of();
        }
        TreePath outer = path;
        while (outer.getParentPath().getLeaf() instanceof ParenthesizedTree) {
            outer = outer.getParentPath();
        }
        Tree user = outer.getParentPath().getLeaf();
        boolean isLoops = outer.getLeaf().equals(loopCondition(user));
        boolean isOperand = isJunction(user) || isNot(user);
        boolean isTested = isLoops || isOperand || outer.getLeaf().equals(branchCondition(user));
        if (!(isTested || isNot(tree) || COMPARISONS.containsKey(tree.getKind()))
                || !isSingle(path)
                || (isNot(user) && isSingle(outer.getParentPath()))
                || code.isConstant(path)) {
            return List.of();
        }
        List<Change> changes = new ArrayList<>();
        boolean binds = binds(path);
        if (!binds) {
            addReversals(path, code, changes);
        }
        boolean isGuard = user instanceof CaseTree label && !outer.getLeaf().equals(label.getBody());
        // A loop or a guard whose condition is just "false" does not compile.
        boolean mustRun = isLoops || isGuard || binds || WrittenCode.holds(path, inner -> assigns(inner.getLeaf()));
        changes.add(fixed(path, code, false, mustRun));
        if (isOperand && !binds) {
            changes.add(fixed(path, code, true, mustRun));
        }
        return changes;
    }

    /** Whether the condition declares a variable, which the code that it guards may use. */
    static boolean binds(TreePath path) {
        return WrittenCode.holds(path, inner -> inner.getLeaf() instanceof PatternTree);
    }

    private static void addReversals(TreePath path, WrittenCode code, List<Change> changes) {
        Tree tree = path.getLeaf();
        String text = code.text(tree);
        String eitherWay = "No test depends on whether " + Change.quote(text, "this condition") + " is true or false.";
        Comparison comparison = COMPARISONS.get(tree.getKind());
        if (comparison != null && tree instanceof BinaryTree binary) {
            int at = code.operatorAfter(binary.getLeftOperand());
            int end = at + comparison.operator().length();
            if (!comparison.shifted().isEmpty()) {
                changes.add(new Change(
                        BOUNDARY,
                        path,
                        at,
                        end,
                        comparison.shifted(),
                        "No test checks the case in which "
                                + Change.quote(code.text(binary.getLeftOperand()), "the left side") + " equals "
                                + Change.quote(code.text(binary.getRightOperand()), "the right side") + "."));
            }
            changes.add(new Change(NEGATED_CONDITION, path, at, end, comparison.opposite(), eitherWay));
        } else {
            boolean isTight = tree instanceof IdentifierTree
                    || tree instanceof MethodInvocationTree
                    || tree instanceof MemberSelectTree
                    || tree instanceof ArrayAccessTree;
            String negated = isNot(tree) ? text.substring(1).strip() : isTight ? "!" + text : "!(" + text + ")";
            changes.add(Change.of(NEGATED_CONDITION, path, code, negated, eitherWay));
        }
    }

    private static Change fixed(TreePath path, WrittenCode code, boolean value, boolean mustRun) {
        Tree tree = path.getLeaf();
        String text = code.text(tree);
        String operand = tree instanceof ConditionalExpressionTree || assigns(tree) ? "(" + text + ")" : text;
        String replacement =
                !mustRun ? String.valueOf(value) : value ? "(" + operand + " || true)" : operand + " && false";
        return Change.of(
                FIXED_CONDITION,
                path,
                code,
                replacement,
                "No test checks a case that needs " + Change.quote(text, "this condition") + " to be " + !value + ".");
    }

    /** Whether it is no combination of other conditions, which have mutants of their own. */
    private static boolean isSingle(TreePath path) {
        if (!isNot(path.getLeaf())) {
            return !isJunction(path.getLeaf());
        }
        Tree operand = WrittenCode.withoutParentheses(((UnaryTree) path.getLeaf()).getExpression());
        return !isJunction(operand) && !isNot(operand) && !COMPARISONS.containsKey(operand.getKind()) && !binds(path);
    }

    private static boolean assigns(Tree tree) {
        return tree instanceof AssignmentTree
                || tree instanceof CompoundAssignmentTree
                || ArithmeticChanges.isIncrement(tree);
    }

    private static boolean isJunction(Tree tree) {
        return tree.getKind() == Tree.Kind.CONDITIONAL_AND || tree.getKind() == Tree.Kind.CONDITIONAL_OR;
    }

    private static boolean isNot(Tree tree) {
        return tree.getKind() == Tree.Kind.LOGICAL_COMPLEMENT;
    }

    private static @Nullable Tree loopCondition(Tree tree) {
        return tree instanceof WhileLoopTree loop
                ? loop.getCondition()
                : tree instanceof DoWhileLoopTree loop
                        ? loop.getCondition()
                        : tree instanceof ForLoopTree loop ? loop.getCondition() : null;
    }

    private static @Nullable Tree branchCondition(Tree tree) {
        return tree instanceof IfTree branch
                ? branch.getCondition()
                : tree instanceof ConditionalExpressionTree choice ? choice.getCondition() : null;
    }
}
