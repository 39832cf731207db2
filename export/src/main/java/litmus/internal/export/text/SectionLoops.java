package litmus.internal.export.text;

import static java.util.stream.Collectors.toSet;

import com.sun.source.tree.BreakTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import litmus.internal.export.text.LeafSections.NotUnfoldable;
import litmus.internal.language.Construct;
import litmus.internal.source.SyntaxTree;
import org.jspecify.annotations.Nullable;

/** Reads the loops around sections, and the generators, that start a test afresh for each value. */
record SectionLoops(String code, SyntaxTree syntax) {
    /**
     * A loop to put around a test's body.
     *
     * @param words the names that its header uses
     * @param variables those that it declares
     */
    record Loop(String header, Set<String> words, List<String> variables) {}

    Loop of(Tree loop, Tree body, List<? extends Tree> declarations) throws NotUnfoldable {
        requireNoJump(body);
        List<String> variables = declarations.stream()
                .filter(VariableTree.class::isInstance)
                .map(each -> ((VariableTree) each).getName().toString())
                .toList();
        Set<String> words = namesIn(loop)
                .filter(name -> !JavaCode.holds(syntax, body, name))
                .map(Object::toString)
                .collect(toSet());
        return new Loop(code.substring(syntax.start(loop), syntax.start(body)).strip(), words, variables);
    }

    /** Empty unless the loop goes over a list of literals, each of which its variable can be declared with. */
    List<LiteralTree> literalsOf(EnhancedForLoopTree loop) {
        List<? extends ExpressionTree> items = loop.getExpression() instanceof MethodInvocationTree call
                        && call.getMethodSelect().toString().matches("List\\.of|Arrays\\.asList")
                ? call.getArguments()
                : loop.getExpression() instanceof NewArrayTree array && array.getInitializers() != null
                        ? array.getInitializers()
                        : List.of();
        boolean isInferred = declarationOf(loop.getVariable()).matches("(final )?var .*");
        return items.stream()
                        .allMatch(item -> item instanceof LiteralTree
                                && (!isInferred || item.getKind() == Tree.Kind.STRING_LITERAL))
                ? items.stream().map(LiteralTree.class::cast).toList()
                : List.of();
    }

    void requireNoJump(Tree body) throws NotUnfoldable {
        List<StatementTree> inner = syntax.all(StatementTree.class).stream()
                .filter(each -> JavaCode.holds(syntax, body, each))
                .toList();
        for (StatementTree jump : inner) {
            if ((jump instanceof BreakTree || jump instanceof ContinueTree)
                    && inner.stream()
                            .noneMatch(outer -> JavaCode.holds(syntax, outer, jump)
                                    && (outer.getKind().name().endsWith("_LOOP")
                                            || (outer instanceof SwitchTree && jump instanceof BreakTree)))) {
                throw new NotUnfoldable("leaves a section by break or continue.");
            }
        }
    }

    Loop generator(VariableTree variable) {
        MethodInvocationTree call = (MethodInvocationTree) variable.getInitializer();
        String arguments = code.substring(syntax.end(call.getMethodSelect()), syntax.end(call))
                .strip();
        String values = call.getMethodSelect().toString().equals(Construct.GENERATE.name())
                ? "Arrays.asList" + arguments
                : arguments.substring(1, arguments.length() - 1);
        return new Loop(
                "for (" + declarationOf(variable) + " : " + values + ")",
                wordsOf(call),
                List.of(variable.getName().toString()));
    }

    String declarationOf(VariableTree variable) {
        String type = variable.getType() == null ? "" : syntax.text(variable.getType());
        return (type.isEmpty() ? "var" : type) + " " + variable.getName();
    }

    static boolean isGenerator(@Nullable Tree value) {
        return value instanceof MethodInvocationTree call
                && Construct.is(call.getMethodSelect().toString(), Construct.Kind.GENERATOR);
    }

    Set<String> wordsOf(Tree tree) {
        return namesIn(tree).map(Object::toString).collect(toSet());
    }

    private Stream<IdentifierTree> namesIn(Tree tree) {
        return syntax.all(IdentifierTree.class).stream().filter(name -> JavaCode.holds(syntax, tree, name));
    }
}
