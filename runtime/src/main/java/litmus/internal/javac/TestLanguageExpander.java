package litmus.internal.javac;

import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCBlock;
import com.sun.tools.javac.tree.JCTree.JCCase;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCExpressionStatement;
import com.sun.tools.javac.tree.JCTree.JCForLoop;
import com.sun.tools.javac.tree.JCTree.JCIdent;
import com.sun.tools.javac.tree.JCTree.JCIf;
import com.sun.tools.javac.tree.JCTree.JCLambda;
import com.sun.tools.javac.tree.JCTree.JCMethodDecl;
import com.sun.tools.javac.tree.JCTree.JCMethodInvocation;
import com.sun.tools.javac.tree.JCTree.JCNewClass;
import com.sun.tools.javac.tree.JCTree.JCReturn;
import com.sun.tools.javac.tree.JCTree.JCStatement;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.tree.TreeTranslator;
import com.sun.tools.javac.util.List;
import com.sun.tools.javac.util.ListBuffer;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import litmus.Litmus;
import litmus.check.CheckForm;
import litmus.internal.language.Construct;
import litmus.internal.language.Construct.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Finds checks, blocks and generators in a unit that javac has entered, and expands them. A method of the user's
 * that is called {@code CHECK} or {@code INFO} hides Litmus's, as it would without the plugin.
 */
final class TestLanguageExpander extends TreeTranslator {

    private final UnitTrees trees;
    private final CheckExpansion checks;
    private final ScopeExpansion scopes;

    private final Set<JCTree> exoLambdas = Collections.newSetFromMap(new IdentityHashMap<>());
    private final OwnMethods ownMethods;
    private boolean inExoBody;
    private boolean inSessionTest;
    private @Nullable JCTree created;
    /** The innermost one of the method or lambda that is being expanded. */
    private @Nullable PropertyExpansion property;

    TestLanguageExpander(UnitTrees trees, Map<JCTree, ExpandedCheck> probes) {
        this.trees = trees;
        this.checks = new CheckExpansion(trees, probes);
        this.scopes = new ScopeExpansion(trees);
        this.ownMethods = new OwnMethods(trees);
    }

    void expand() {
        trees.unit.defs.stream().filter(JCClassDecl.class::isInstance).forEach(type -> type.accept(this));
    }

    /** The name of the method called, if it is called by its simple name; otherwise empty. */
    static String calledName(@Nullable JCTree tree) {
        return tree instanceof JCMethodInvocation call && call.meth instanceof JCIdent name ? name.name.toString() : "";
    }

    /** The word of the test language that the tree calls; otherwise empty. */
    private String wordOf(@Nullable JCTree tree) {
        String name = calledName(tree);
        if (!(tree instanceof JCMethodInvocation call)
                || (CheckForm.named(name).isEmpty() && Construct.named(name).isEmpty())) {
            return "";
        }
        OwnMethods.Owner owner = ownMethods.ownerOf(TreeInfo.name(call.meth));
        // Only a test's own text may say what its checks do. Other code may be a student's, and the test a graded one.
        boolean isProtected = inSessionTest && !ScopeExpansion.isCapture(name);
        if (isProtected && owner == OwnMethods.Owner.IMPORT) {
            return name;
        } else if (isProtected && owner == OwnMethods.Owner.SUPERTYPE) {
            trees.error(
                    call.meth,
                    name + " is a word of the test language, and also a method that this test inherits. Rename that"
                            + " method, or call it as this." + name + "(…).");
        }
        return owner == OwnMethods.Owner.LITMUS ? name : "";
    }

    @Override
    public void visitNewClass(JCNewClass creation) {
        JCClassDecl body = creation.def;
        creation.def = null;
        super.visitNewClass(creation);
        created = creation.clazz;
        creation.def = translate(body);
        result = creation;
    }

    @Override
    public void visitClassDef(JCClassDecl type) {
        ownMethods.enter(type, type.name.isEmpty() ? created : null);
        super.visitClassDef(type);
        ownMethods.leave();
    }

    @Override
    public void visitMethodDef(JCMethodDecl method) {
        boolean wasInTest = inSessionTest;
        inSessionTest |= method.name.toString().startsWith("test$")
                || method.name.toString().startsWith("exo$");
        boolean outer = inExoBody;
        inExoBody = method.mods.annotations.stream()
                .anyMatch(mark -> mark.annotationType.toString().endsWith("ExoBody"));
        within(null, () -> super.visitMethodDef(method));
        inSessionTest = wasInTest;
        inExoBody = outer;
    }

    @Override
    public void visitLambda(JCLambda lambda) {
        boolean outer = inExoBody;
        inExoBody = exoLambdas.contains(lambda);
        if (lambda.body instanceof JCExpression body
                && CheckForm.named(wordOf(body)).isPresent()) {
            trees.make.at(body.pos);
            lambda.body = trees.block(trees.make.Exec(body));
        }
        within(null, () -> super.visitLambda(lambda));
        inExoBody = outer;
    }

    @Override
    public void visitReturn(JCReturn statement) {
        String source = inExoBody ? trees.source(statement) : "";
        super.visitReturn(statement);
        if (inExoBody && statement.expr != null) {
            result = checks.expandReturn(statement, source);
        } else if (property != null && statement.expr == null) {
            result = property.endCase(statement);
        }
    }

    @Override
    public void visitExec(JCExpressionStatement statement) {
        String word = wordOf(statement.expr);
        Optional<CheckForm> form = CheckForm.named(word);
        if (form.isPresent() && statement.expr instanceof JCMethodInvocation call) {
            call.args = translate(call.args);
            result = checks.expand(form.get(), call);
            return;
        }
        if (Construct.is(word, Kind.SECTION, Kind.INPUT)
                && statement.expr instanceof JCMethodInvocation call
                && call.args.size() < 2) {
            trees.error(
                    call.meth,
                    word + " needs a block, as in " + Construct.valueOf(word).usage());
        }
        super.visitExec(statement);
    }

    /**
     * A loop's initializer and update must stay expression statements, so a check there is not expanded and shows no
     * values.
     */
    @Override
    public void visitForLoop(JCForLoop loop) {
        loop.init.stream().filter(JCVariableDecl.class::isInstance).forEach(variable -> variable.accept(this));
        Stream.concat(loop.init.stream(), loop.step.stream()).forEach(part -> {
            if (part instanceof JCExpressionStatement statement) {
                statement.expr = translate(statement.expr);
            }
        });
        loop.cond = translate(loop.cond);
        loop.body = translate(loop.body);
        result = loop;
    }

    @Override
    public void visitIf(JCIf statement) {
        if (TreeInfo.skipParens(statement.cond) instanceof JCMethodInvocation call
                && ScopeExpansion.opensBlock(wordOf(call))) {
            call.args = translate(call.args);
            result = scopes.expandBlock(call, translate(statement.thenpart));
        } else if (TreeInfo.skipParens(statement.cond) instanceof JCMethodInvocation call
                && Construct.is(wordOf(call), Kind.PROPERTY)) {
            PropertyExpansion expansion = new PropertyExpansion(trees, call);
            within(expansion, () -> result = expansion.loop(translate(statement.thenpart)));
        } else {
            super.visitIf(statement);
        }
    }

    @Override
    public void visitBlock(JCBlock block) {
        block.stats = statements(block.stats, false);
        result = block;
    }

    @Override
    public void visitCase(JCCase branch) {
        List<JCStatement> statements = branch.stats;
        branch.stats = List.nil();
        super.visitCase(branch);
        branch.stats = statements(statements, false);
        result = branch;
    }

    private List<JCStatement> statements(List<JCStatement> statements, boolean followsCapture) {
        ListBuffer<JCStatement> expanded = new ListBuffer<>();
        for (List<JCStatement> rest = statements; rest.nonEmpty(); rest = rest.tail) {
            if (rest.head instanceof JCExpressionStatement statement
                    && statement.expr instanceof JCMethodInvocation call
                    && ScopeExpansion.isCapture(wordOf(call))) {
                call.args = translate(call.args);
                if (!followsCapture) {
                    return expanded.appendList(scopes.expandFirstCapture(call, statements(rest.tail, true)))
                            .toList();
                }
                expanded.add(scopes.expandLaterCapture(call));
            } else {
                expanded.add(translate(rest.head));
            }
        }
        return expanded.toList();
    }

    @Override
    public void visitVarDef(JCVariableDecl variable) {
        if (variable.init instanceof JCMethodInvocation call && ScopeExpansion.isGenerator(wordOf(call))) {
            scopes.labelGenerator(call, variable.name.toString());
        } else if (variable.init instanceof JCMethodInvocation call && Construct.is(wordOf(call), Kind.DRAW)) {
            if (call.args.isEmpty() && property != null) {
                property.supply(variable);
            } else if (call.args.size() == 1) {
                PropertyExpansion.labelDraw(trees, call, variable.name.toString());
            }
        }
        super.visitVarDef(variable);
    }

    @Override
    public void visitApply(JCMethodInvocation call) {
        String name = wordOf(call);
        if (ScopeExpansion.isGenerator(name)) {
            scopes.labelGenerator(call, trees.source(call));
        } else if (Construct.is(name, Kind.DRAW) && call.args.size() == 1) {
            PropertyExpansion.labelDraw(trees, call, trees.source(call));
        } else if (Construct.is(name, Kind.EXO_TEST, Kind.HOOK) && call.args.nonEmpty()) {
            exoLambdas.add(call.args.last());
        } else if (Construct.is(name, Kind.CALL, Kind.CAPTURE)
                || CheckForm.named(name).isPresent()) {
            trees.make.at(call.meth.pos);
            call.meth = trees.select(Litmus.class, name);
        }
        super.visitApply(call);
    }

    private void within(@Nullable PropertyExpansion inner, Runnable expanding) {
        PropertyExpansion outer = property;
        property = inner;
        expanding.run();
        property = outer;
    }
}
