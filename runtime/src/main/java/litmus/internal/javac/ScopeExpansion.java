package litmus.internal.javac;

import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCMethodInvocation;
import com.sun.tools.javac.tree.JCTree.JCStatement;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.util.List;
import com.sun.tools.javac.util.ListBuffer;
import litmus.check.LitmusScope;
import litmus.internal.language.Construct;
import litmus.internal.language.Construct.Kind;

/** Turns blocks, captures and generators into the calls that {@link LitmusScope} documents. */
final class ScopeExpansion {

    private final UnitTrees trees;
    private final TreeMaker make;

    ScopeExpansion(UnitTrees trees) {
        this.trees = trees;
        this.make = trees.make;
    }

    static boolean opensBlock(String name) {
        return Construct.is(name, Kind.SECTION, Kind.INPUT, Kind.OUTPUT);
    }

    static boolean isCapture(String name) {
        return Construct.is(name, Kind.CAPTURE);
    }

    static boolean isGenerator(String name) {
        return Construct.is(name, Kind.GENERATOR);
    }

    JCStatement expandBlock(JCMethodInvocation call, JCStatement body) {
        Construct block = Construct.valueOf(TestLanguageExpander.calledName(call));
        make.at(call.meth.pos);
        if (call.args.size() != 1) {
            trees.error(call.meth, block + " takes one string, as in " + block.usage());
            return make.Skip();
        }
        boolean isSection = block.kind() == Kind.SECTION;
        JCVariableDecl scope = switch (block.kind()) {
            case SECTION -> open("section", call.args.prepend(trees.literal(block.prefix())));
            case OUTPUT -> open("output", call.args.prepend(trees.literal(block.name())));
            default -> open("input", call.args);
        };
        // Under "if (true)" the body still assigns variables definitely, and may still end in a return.
        JCExpression entered = isSection ? trees.call(scope, "entered", List.nil()) : make.Literal(true);
        return trees.block(
                scope, guard(scope, List.of(make.If(entered, body, null), trees.callStatement(scope, "reachedEnd"))));
    }

    /** A capture lasts for the rest of its block, and its end is that of any later captures there. */
    List<JCStatement> expandFirstCapture(JCMethodInvocation call, List<JCStatement> rest) {
        JCVariableDecl scope = trees.variable(LitmusScope.class, capture(call));
        return List.of(scope, guard(scope, rest));
    }

    JCStatement expandLaterCapture(JCMethodInvocation call) {
        JCExpression capture = capture(call);
        return make.Exec(capture);
    }

    private JCExpression capture(JCMethodInvocation call) {
        make.at(call.meth.pos);
        if (TestLanguageExpander.calledName(call).equals("INFO")) {
            // The empty part keeps a lone array or null from being taken for the list of parts.
            return trees.call(LitmusScope.class, "info", call.args.prepend(trees.literal("")));
        }
        ListBuffer<JCExpression> labelled = new ListBuffer<>();
        call.args.forEach(
                value -> labelled.append(trees.literal(trees.source(value))).append(value));
        return trees.call(LitmusScope.class, "capture", labelled.toList());
    }

    void labelGenerator(JCMethodInvocation call, String label) {
        make.at(call.meth.pos);
        call.meth = trees.select(
                LitmusScope.class,
                TestLanguageExpander.calledName(call).equals("GENERATE") ? "generate" : "generateFrom");
        call.args = call.args.prepend(trees.literal(label));
    }

    private JCVariableDecl open(String method, List<JCExpression> arguments) {
        return trees.variable(LitmusScope.class, trees.call(LitmusScope.class, method, arguments));
    }

    private JCStatement guard(JCVariableDecl scope, List<JCStatement> body) {
        return make.Try(
                make.Block(0, body), trees.catchFor(scope, true), trees.block(trees.callStatement(scope, "close")));
    }
}
