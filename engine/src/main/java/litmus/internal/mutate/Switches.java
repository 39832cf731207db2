package litmus.internal.mutate;

import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import litmus.internal.mutant.Mutant;
import litmus.internal.mutant.MutantSwitch;
import litmus.internal.source.JavaText;

/**
 * Puts each mutant behind a switch, so that one compilation serves them all. {@code a < b} becomes
 * {@code (MutantSwitch.isOn(7) ? (a <= b) : (a < b))}, where the first choice is the very text that the report shows.
 */
final class Switches {
    private static final String CLASS = MutantSwitch.class.getName();

    /** In order come {@code opening}, the test of the switch, {@code afterSwitch}, the user's code, and {@code closing}. */
    record Wrapping(String opening, String afterSwitch, String closing) {}

    private Switches() {}

    static Wrapping around(Change change, WrittenCode code) {
        TreePath path = change.around();
        Tree tree = path.getLeaf();
        Tree parent = path.getParentPath().getLeaf();
        String result = parent instanceof LambdaExpressionTree ? code.resultOf(path.getParentPath()) : "";
        String changed = change.changedText(code);

        if (change.operator() == Mutant.Operator.REMOVED_CALL) {
            return new Wrapping("{ if (!", ") ", tree instanceof StatementTree ? " }" : "; }");
        } else if (tree instanceof ReturnTree) {
            return new Wrapping("{ if (", ") return " + change.replacement() + "; ", " }");
        } else if (change.operator() == Mutant.Operator.FIXED_CONDITION && ConditionChanges.binds(path)) {
            // A choice would hide the pattern's variables from the code that follows.
            return new Wrapping("((!", ") && (", "))");
        } else if (change.operator() == Mutant.Operator.RETURN_VALUE && ReturnChanges.isBox(result)) {
            changed = "(" + result + ") " + changed;
        }
        boolean isStatement = parent instanceof ExpressionStatementTree || result.equals("void");
        return new Wrapping(isStatement ? CLASS + ".discard(" : "(", " ? (" + changed + ") : (", "))");
    }

    /** Takes sites by their numbers, each before those inside it. */
    static JavaText insert(Map<Integer, MutantSite> sites, JavaText text) {
        NavigableMap<Integer, String> before = new TreeMap<>();
        NavigableMap<Integer, String> after = new TreeMap<>();
        sites.forEach((number, site) -> {
            Wrapping wrapping = site.wrapping();
            before.merge(
                    site.start(),
                    " " + wrapping.opening() + CLASS + ".isOn(" + number + ")" + wrapping.afterSwitch(),
                    String::concat);
            after.merge(site.end(), wrapping.closing(), (outer, inner) -> inner + outer);
        });
        return text.with(before, after);
    }
}
