package litmus.internal.mutate;

import static java.util.Map.entry;
import static litmus.internal.mutant.Mutant.Operator.ARITHMETIC;
import static litmus.internal.mutant.Mutant.Operator.INCREMENT;
import static litmus.internal.mutant.Mutant.Operator.REMOVED_MINUS;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.TreePath;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Swaps an arithmetic or bitwise operator for another, reverses an increment, and removes a minus sign. */
final class ArithmeticChanges {
    private record Swap(String operator, String other) {}

    /** By the name of the tree's kind, which for {@code +=} and its kin also ends in {@code _ASSIGNMENT}. */
    private static final Map<String, Swap> SWAPS = Map.ofEntries(
            entry("PLUS", new Swap("+", "-")),
            entry("MINUS", new Swap("-", "+")),
            entry("MULTIPLY", new Swap("*", "/")),
            entry("DIVIDE", new Swap("/", "*")),
            entry("REMAINDER", new Swap("%", "*")),
            entry("AND", new Swap("&", "|")),
            entry("OR", new Swap("|", "&")),
            entry("XOR", new Swap("^", "&")),
            entry("LEFT_SHIFT", new Swap("<<", ">>")),
            entry("RIGHT_SHIFT", new Swap(">>", "<<")),
            entry("UNSIGNED_RIGHT_SHIFT", new Swap(">>>", "<<")));

    private static final Set<Tree.Kind> BITWISE = Set.of(Tree.Kind.AND, Tree.Kind.OR, Tree.Kind.XOR);

    private ArithmeticChanges() {}

    static List<Change> at(TreePath path, WrittenCode code) {
        Tree tree = path.getLeaf();
        if (tree instanceof UnaryTree unary) {
            return ofUnary(path, unary, code);
        } else if (tree instanceof BinaryTree binary) {
            return swap(path, binary.getLeftOperand(), binary.getRightOperand(), "", code);
        } else if (tree instanceof CompoundAssignmentTree assignment) {
            return swap(path, assignment.getVariable(), assignment.getExpression(), "=", code);
        }
        return List.of();
    }

    static boolean isIncrement(Tree tree) {
        return tree.getKind().name().endsWith("CREMENT");
    }

    private static List<Change> ofUnary(TreePath path, UnaryTree unary, WrittenCode code) {
        String text = code.text(unary);
        String operand = code.text(unary.getExpression());
        if (isIncrement(unary)) {
            boolean rises = unary.getKind().name().endsWith("INCREMENT");
            int at = unary.getKind().name().startsWith("PREFIX") ? code.start(unary) : code.end(unary) - 2;
            return List.of(new Change(
                    INCREMENT,
                    path,
                    at,
                    at + 2,
                    rises ? "--" : "++",
                    "No test checks that " + Change.quote(operand, "this value")
                            + (rises ? " goes up." : " goes down.")));
        }
        return unary.getKind() != Tree.Kind.UNARY_MINUS || code.isConstant(path)
                ? List.of()
                : List.of(Change.of(
                        REMOVED_MINUS,
                        path,
                        code,
                        operand,
                        "No test checks the sign of " + Change.quote(text, "this value") + "."));
    }

    private static List<Change> swap(TreePath path, Tree left, Tree right, String suffix, WrittenCode code) {
        Tree tree = path.getLeaf();
        Swap swap = SWAPS.get(tree.getKind().name().replace("_ASSIGNMENT", ""));
        if (swap == null
                || code.typeOf(path).equals(String.class.getName())
                || code.typeOf(new TreePath(path, right)).equals(String.class.getName())
                || code.isConstant(path)
                || changesNothing(swap, code.text(right))) {
            return List.of();
        }
        String missingTest = "No test checks the result of " + Change.quote(code.text(tree), "this calculation")
                + " for values where `" + swap.other() + suffix + "` gives another.";
        // These three differ in precedence, so a new one among others needs parentheses.
        if (isBitwise(tree)
                && (isBitwise(left)
                        || isBitwise(right)
                        || isBitwise(path.getParentPath().getLeaf()))) {
            String swapped = grouped(left, code) + " " + swap.other() + " " + grouped(right, code);
            boolean isOperand = isBitwise(path.getParentPath().getLeaf());
            return List.of(Change.of(ARITHMETIC, path, code, isOperand ? "(" + swapped + ")" : swapped, missingTest));
        }
        int at = code.operatorAfter(left);
        int end = at + swap.operator().length() + suffix.length();
        // Without a space, a+-b would become a--b.
        boolean wouldJoin = code.source.text().startsWith(swap.other(), end) && suffix.isEmpty();
        return List.of(
                new Change(ARITHMETIC, path, at, end, swap.other() + suffix + (wouldJoin ? " " : ""), missingTest));
    }

    /** No test could notice such a mutant. */
    private static boolean changesNothing(Swap swap, String right) {
        return switch (swap.operator()) {
            case "*", "/" -> right.matches("-?1(\\.0*)?[lLfFdD]?");
            case "+", "-", "<<", ">>", ">>>" -> right.matches("0(\\.0*)?[lLfFdD]?");
            default -> false;
        };
    }

    private static String grouped(Tree operand, WrittenCode code) {
        return isBitwise(operand) ? "(" + code.text(operand) + ")" : code.text(operand);
    }

    private static boolean isBitwise(Tree tree) {
        return BITWISE.contains(tree.getKind());
    }
}
