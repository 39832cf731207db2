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

    private final Syntax syntax;
    private final TreeMaker make;
    private final Map<JCTree, Probed> probes;

    CheckExpansion(Syntax syntax, Map<JCTree, Probed> probes) {
        this.syntax = syntax;
        this.make = syntax.make;
        this.probes = probes;
    }

    JCStatement expand(CheckForm form, JCMethodInvocation check) {
        make.at(check.meth.pos);
        if (check.args.size() != form.parameters().size()) {
            int wanted = form.parameters().size();
            syntax.error(
                    check.meth,
                    form.name() + " takes " + wanted + (wanted == 1 ? " argument" : " arguments") + ", as in "
                            + form.usage());
            return make.Skip();
        }
        JCExpression first = check.args.head;
        List<JCExpression> sides = ON_CONDITIONS.contains(form.method()) ? sides(first) : List.nil();
        JCVariableDecl probe = open(form.name(), syntax.source(check), first, sides);
        int operands = form.method().equals("that") ? 1 : check.args.size();
        Probed probed = new Probed(form.name(), probe, TreeInfo.getStartPos(check), sides, operands);
        JCBlock body;
        if (form.watchesExceptions()) {
            List<JCExpression> expectation = check.args.tail;
            if (expectation.nonEmpty()) {
                expectation = expectation.tail.prepend(classOf(expectation.head));
            }
            body = syntax.block(
                    make.Exec(syntax.call(probe, "expecting", expectation)),
                    watched(first, probed),
                    syntax.send(probe, "completed"));
        } else {
            JCMethodInvocation verdict = syntax.call(probe, form.method(), check.args);
            probes.put(verdict, probed);
            body = syntax.block(make.Exec(verdict));
        }
        return syntax.block(probe, make.Try(body, syntax.catchFor(probe, false), null));
    }

    JCStatement expandReturn(JCReturn statement, String source) {
        make.at(statement.pos);
        List<JCExpression> sides = sides(statement.expr);
        JCVariableDecl probe = open("return", source, statement.expr, sides);
        JCMethodInvocation verdict = syntax.call(probe, "returned", List.of(statement.expr));
        probes.put(verdict, new Probed("return", probe, statement.pos, sides, 1));
        statement.expr = verdict;
        return syntax.block(
                probe, make.Try(syntax.block(statement), List.nil(), syntax.block(syntax.send(probe, "abandon"))));
    }

    private JCVariableDecl open(String name, String source, JCExpression condition, List<JCExpression> sides) {

        String operator = sides.isEmpty()
                ? ""
                : COMPARISONS.getOrDefault(TreeInfo.skipParens(condition).getTag(), "equals");
        List<JCExpression> arguments = List.of(syntax.literal(name), syntax.literal(source), syntax.literal(operator));
        return syntax.variable(LitmusProbe.class, syntax.call(LitmusProbe.class, "open", arguments));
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

    private JCStatement watched(JCExpression code, Probed probed) {
        if (code instanceof JCLambda || code instanceof JCMemberReference) {
            return syntax.send(probed.probe(), "run", code);
        }
        JCExpression bare = TreeInfo.skipParens(code);
        JCExpression statement =
                TreeInfo.isExpressionStatement(bare) ? bare : syntax.call(probed.probe(), "discard", List.of(code));
        JCStatement watched = make.Exec(statement);
        probes.put(watched, probed);
        return watched;
    }

    /** {@code IOException} stands for {@code IOException.class}; a name such as {@code type} or {@code TYPE} is a value. */
    private JCExpression classOf(JCExpression type) {
        boolean named = type instanceof JCIdent || type instanceof JCFieldAccess;
        boolean isType = named && TreeInfo.name(type).toString().matches("\\p{Lu}(.*\\p{Ll}.*)?");
        return isType ? syntax.select(type, "class") : type;
    }
}
