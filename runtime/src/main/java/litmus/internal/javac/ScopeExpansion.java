package litmus.internal.javac;

import static java.util.Objects.requireNonNull;

import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCMethodInvocation;
import com.sun.tools.javac.tree.JCTree.JCStatement;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.util.List;
import com.sun.tools.javac.util.ListBuffer;
import java.util.Map;
import litmus.check.LitmusScope;

/** Turns blocks, captures and generators into the calls that {@link LitmusScope} documents. */
final class ScopeExpansion {
    private static final Map<String, String> SECTION_PREFIXES = Map.of(
            "SECTION", "",
            "GIVEN", "Given: ",
            "WHEN", "When: ",
            "THEN", "Then: ",
            "AND_GIVEN", "And given: ",
            "AND_WHEN", "And when: ",
            "AND_THEN", "And then: ");
    private static final Map<String, String> STREAM_BLOCKS = Map.of("WITH_INPUT", "input", "CHECK_OUTPUT", "output");

    private final Syntax syntax;
    private final TreeMaker make;

    ScopeExpansion(Syntax syntax) {
        this.syntax = syntax;
        this.make = syntax.make;
    }

    static boolean opensBlock(String name) {
        return SECTION_PREFIXES.containsKey(name) || STREAM_BLOCKS.containsKey(name);
    }

    static boolean isCapture(String name) {
        return name.equals("CAPTURE") || name.equals("INFO");
    }

    static boolean isGenerator(String name) {
        return name.equals("GENERATE") || name.equals("GENERATE_FROM");
    }

    JCStatement expandBlock(JCMethodInvocation call, JCStatement body) {
        String name = Expander.calledName(call);
        make.at(call.meth.pos);
        if (call.args.size() != 1) {
            syntax.error(
                    call.meth,
                    name + " takes one string, as in " + name
                            + (name.equals("CHECK_OUTPUT") ? "(\"text\", { … });" : "(\"text\") { … }"));
            return make.Skip();
        }
        String prefix = SECTION_PREFIXES.get(name);
        JCVariableDecl scope = prefix == null
                ? open(requireNonNull(STREAM_BLOCKS.get(name)), call.args)
                : open("section", call.args.prepend(syntax.literal(prefix)));
        // Under "if (true)" the body still assigns variables definitely, and may still end in a return.
        JCExpression entered = prefix == null ? make.Literal(true) : syntax.call(scope, "entered", List.nil());
        return syntax.block(
                scope, guard(scope, List.of(make.If(entered, body, null), syntax.send(scope, "reachedEnd"))));
    }

    /** A capture lasts for the rest of its block. */
    List<JCStatement> expandCapture(JCMethodInvocation call, List<JCStatement> rest) {
        make.at(call.meth.pos);
        JCVariableDecl scope;
        if (Expander.calledName(call).equals("INFO")) {
            // The empty part keeps a lone array or null from being taken for the list of parts.
            scope = open("info", call.args.prepend(syntax.literal("")));
        } else {
            ListBuffer<JCExpression> labelled = new ListBuffer<>();
            call.args.forEach(value ->
                    labelled.append(syntax.literal(syntax.source(value))).append(value));
            scope = open("capture", labelled.toList());
        }
        return List.of(scope, guard(scope, rest));
    }

    void labelGenerator(JCMethodInvocation call, String label) {
        make.at(call.meth.pos);
        call.meth = syntax.select(
                LitmusScope.class, Expander.calledName(call).equals("GENERATE") ? "generate" : "generateFrom");
        call.args = call.args.prepend(syntax.literal(label));
    }

    private JCVariableDecl open(String method, List<JCExpression> arguments) {
        return syntax.variable(LitmusScope.class, syntax.call(LitmusScope.class, method, arguments));
    }

    private JCStatement guard(JCVariableDecl scope, List<JCStatement> body) {
        return make.Try(make.Block(0, body), syntax.catchFor(scope, true), syntax.block(syntax.send(scope, "close")));
    }
}
