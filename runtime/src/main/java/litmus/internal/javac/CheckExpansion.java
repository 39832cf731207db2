package litmus.internal.javac;

import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCBinary;
import com.sun.tools.javac.tree.JCTree.JCBlock;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import com.sun.tools.javac.tree.JCTree.JCIdent;
import com.sun.tools.javac.tree.JCTree.JCLambda;
import com.sun.tools.javac.tree.JCTree.JCMemberReference;
import com.sun.tools.javac.tree.JCTree.JCMethodInvocation;
import com.sun.tools.javac.tree.JCTree.JCReturn;
import com.sun.tools.javac.tree.JCTree.JCStatement;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import com.sun.tools.javac.tree.JCTree.Tag;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.util.List;
import java.util.Map;
import java.util.Set;
import litmus.check.CheckForm;
import litmus.check.LitmusProbe;

/** Turns a check into the calls that {@link LitmusProbe} documents. */
final class CheckExpansion {
    private static final Set<String> ON_CONDITIONS = Set.of("isTrue", "isFalse");
    private static final Map<Tag, String> COMPARISONS =
            Map.of(Tag.EQ, "==", Tag.NE, "!=", Tag.LT, "<", Tag.LE, "<=", Tag.GT, ">", Tag.GE, ">=");

    private final UnitTrees trees;
    private final TreeMaker make;
    private final Map<JCTree, ExpandedCheck> probes;

    CheckExpansion(UnitTrees trees, Map<JCTree, ExpandedCheck> probes) {
        this.trees = trees;
        this.make = trees.make;
        this.probes = probes;
    }

    JCStatement expand(CheckForm form, JCMethodInvocation check) {
        make.at(check.meth.pos);
        if (check.args.size() != form.parameters().size()) {
            int wanted = form.parameters().size();
            trees.error(
                    check.meth,
                    form.name() + " takes " + wanted + (wanted == 1 ? " argument" : " arguments") + ", as in "
                            + form.usage());
            return make.Skip();
        }
        JCExpression first = check.args.head;
        List<JCExpression> sides = ON_CONDITIONS.contains(form.method()) ? sides(first) : List.nil();
        JCVariableDecl probe = open(form.name(), trees.source(check), first, sides);
        int operands = form.judgesCode() ? 0 : form.method().equals("that") ? 1 : check.args.size();
        ExpandedCheck expanded = new ExpandedCheck(form.name(), probe, TreeInfo.getStartPos(check), sides, operands);
        JCBlock body;
        if (form.watchesExceptions()) {
            List<JCExpression> expectation = check.args.tail;
            if (expectation.nonEmpty()) {
                expectation = expectation.tail.prepend(classOf(expectation.head));
            }
            body = trees.block(
                    make.Exec(trees.call(probe, "expecting", expectation)),
                    watched(first, expanded),
                    trees.callStatement(probe, "completed"));
        } else {
            JCMethodInvocation verdict = trees.call(probe, form.method(), check.args);
            probes.put(verdict, expanded);
            body = trees.block(make.Exec(verdict));
        }
        return trees.block(probe, make.Try(body, trees.catchFor(probe, false), null));
    }

    JCStatement expandReturn(JCReturn statement, String source) {
        make.at(statement.pos);
        List<JCExpression> sides = sides(statement.expr);
        JCVariableDecl probe = open("return", source, statement.expr, sides);
        JCMethodInvocation verdict = trees.call(probe, "returned", List.of(statement.expr));
        probes.put(verdict, new ExpandedCheck("return", probe, statement.pos, sides, 1));
        statement.expr = verdict;
        return trees.block(
                probe,
                make.Try(trees.block(statement), List.nil(), trees.block(trees.callStatement(probe, "abandon"))));
    }

    private JCVariableDecl open(String name, String source, JCExpression condition, List<JCExpression> sides) {
        String operator = sides.isEmpty()
                ? ""
                : COMPARISONS.getOrDefault(TreeInfo.skipParens(condition).getTag(), "equals");
        List<JCExpression> arguments = List.of(trees.literal(name), trees.literal(source), trees.literal(operator));
        return trees.variable(LitmusProbe.class, trees.call(LitmusProbe.class, "open", arguments));
    }

    private static List<JCExpression> sides(JCExpression condition) {
        JCExpression top = TreeInfo.skipParens(condition);
        if (top instanceof JCBinary binary && COMPARISONS.containsKey(binary.getTag())) {
            return List.of(binary.lhs, binary.rhs);
        }
        if (top instanceof JCMethodInvocation call && call.meth instanceof JCFieldAccess method) {
            String name = method.name.toString();
            boolean ownCall = method.selected instanceof JCIdent target
                    && target.name.toString().matches("this|super");
            if (name.equals("equals") && call.args.size() == 1 && !ownCall) {
                return List.of(method.selected, call.args.head);
            }
            if ((name.equals("equals") || name.equals("deepEquals")) && call.args.size() == 2) {
                return call.args;
            }
        }
        return List.nil();
    }

    private JCStatement watched(JCExpression code, ExpandedCheck expanded) {
        if (code instanceof JCLambda || code instanceof JCMemberReference) {
            return trees.callStatement(expanded.probe(), "run", code);
        }
        JCExpression bare = TreeInfo.skipParens(code);
        JCExpression statement =
                TreeInfo.isExpressionStatement(bare) ? bare : trees.call(expanded.probe(), "discard", List.of(code));
        JCStatement watched = make.Exec(statement);
        probes.put(watched, expanded);
        return watched;
    }

    /** {@code IOException} stands for {@code IOException.class}; a name such as {@code type} or {@code TYPE} is a value. */
    private JCExpression classOf(JCExpression type) {
        boolean named = type instanceof JCIdent || type instanceof JCFieldAccess;
        boolean isType = named && TreeInfo.name(type).toString().matches("\\p{Lu}(.*\\p{Ll}.*)?");
        return isType ? trees.select(type, "class") : type;
    }
}
