package litmus.internal.export.text;

import static java.util.stream.Collectors.toSet;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.internal.export.text.SectionLoops.Loop;
import litmus.internal.language.Construct;
import litmus.internal.source.SyntaxTree;
import org.jspecify.annotations.Nullable;

/**
 * Unfolds the body of a test into one body for each innermost section, which has the code around that section and none
 * of the others. A generator, or a loop around sections, starts the test afresh for each value, so it moves outside.
 */
public final class LeafSections {
    private final String code;
    private final SyntaxTree syntax;
    private final List<? extends Tree> top;
    private final SectionTrees sections;
    private final SectionLoops loopReader;

    /**
     * One path through the sections.
     *
     * @param names those of the sections, outermost first
     * @param prelude the declarations that only the loops use
     * @param loops the headers of the loops to put around the body, outermost first
     */
    public record Leaf(List<String> names, String prelude, List<String> loops, String body) {
        public String around(String statements) {
            String text = statements;
            for (int index = loops.size() - 1; index >= 0; index--) {
                text = JavaCode.block(loops.get(index), text);
            }
            return JavaCode.withLineEnd(prelude) + text;
        }
    }

    /** Why a body cannot be unfolded, as a phrase that follows "the test". */
    public static final class NotUnfoldable extends Exception {
        private static final long serialVersionUID = 1L;

        NotUnfoldable(String reason) {
            super(reason);
        }
    }

    /** A way through some statements: what they become, and what it adds to its leaf. */
    private record Route(String text, List<String> names, List<Loop> loops) {}

    private LeafSections(String code) {
        this.code = code;
        this.syntax = JavaCode.parseStatements(code);
        this.top = syntax.roots();
        this.sections = new SectionTrees(syntax);
        this.loopReader = new SectionLoops(code, syntax);
    }

    /** Takes blocks in the form {@code if (SECTION("name")) { … }}. */
    public static List<Leaf> of(String body) throws NotUnfoldable {
        LeafSections whole = new LeafSections(body);
        List<Leaf> leaves = new ArrayList<>();
        for (Route route : whole.through(whole.top, 0, body.length(), Map.of())) {
            leaves.add(whole.leaf(route));
        }
        return leaves;
    }

    private Leaf leaf(Route route) throws NotUnfoldable {
        String body = route.text();
        List<String> prelude = new ArrayList<>();
        Set<String> needed = new HashSet<>();
        route.loops().forEach(loop -> needed.addAll(loop.words()));
        route.loops().forEach(loop -> loop.variables().forEach(needed::remove));
        for (int index = top.size() - 1; index >= 0; index--) {
            if (top.get(index) instanceof VariableTree variable
                    && needed.contains(variable.getName().toString())
                    && body.contains(syntax.text(variable))) {
                String rest = body.replaceFirst(Pattern.quote(syntax.text(variable)) + "\\s*", "");
                if (!identifiers(JavaCode.parseStatements(rest))
                        .contains(variable.getName().toString())) {
                    body = rest;
                    prelude.add(0, syntax.text(variable));
                    needed.addAll(loopReader.wordsOf(variable));
                }
            }
        }
        SyntaxTree left = JavaCode.parseStatements(body);
        for (VariableTree variable : left.all(VariableTree.class)) {
            if (needed.contains(variable.getName().toString())) {
                throw new NotUnfoldable("takes the values for its sections or generators from " + variable.getName()
                        + ", which it also uses otherwise. Declare that above the test.");
            }
        }
        if (!route.loops().isEmpty() && !ownReturns(left).isEmpty()) {
            throw new NotUnfoldable("returns early from one of its values. Write an if instead.");
        }
        return new Leaf(
                route.names(),
                String.join("\n", prelude),
                route.loops().stream().map(Loop::header).toList(),
                body.strip());
    }

    /** The returns that end the code itself, and not a lambda or a method in it. */
    public static List<ReturnTree> ownReturns(SyntaxTree syntax) {
        List<Tree> inner = new ArrayList<>(syntax.all(LambdaExpressionTree.class));
        inner.addAll(syntax.all(ClassTree.class));
        return syntax.all(ReturnTree.class).stream()
                .filter(each -> inner.stream().noneMatch(outer -> JavaCode.holds(syntax, outer, each)))
                .toList();
    }

    /**
     * The routes through the statements between two offsets.
     *
     * @param values those of the variables of unrolled loops, for the names of sections
     */
    private List<Route> through(List<? extends Tree> statements, int start, int end, Map<String, String> values)
            throws NotUnfoldable {
        List<? extends Tree> branches =
                statements.stream().filter(sections::holdsSection).toList();
        if (branches.isEmpty()) {
            return List.of(join(statements, start, end, null, new Route("", List.of(), List.of())));
        }
        List<Route> routes = new ArrayList<>();
        for (Tree branch : branches) {
            if (branches.size() > 1
                    && !SectionTrees.isSection(branch)
                    && !SectionTrees.isLoop(branch)
                    && !sections.holdsOnlySections(branch)) {
                throw new NotUnfoldable("has sections both inside and outside a block. Put them side by side.");
            }
            for (Route inner : into(branch, values)) {
                routes.add(join(statements, start, end, branch, inner));
            }
        }
        return routes;
    }

    /** The statements with {@code inner} in the place of one branch, and without the others. */
    private Route join(List<? extends Tree> statements, int start, int end, @Nullable Tree branch, Route inner)
            throws NotUnfoldable {
        TextEdits edits = new TextEdits();
        List<Loop> loops = new ArrayList<>();
        int previousEnd = start;
        for (Tree statement : statements) {
            int from = syntax.start(statement);
            int to = endOf(statement);
            if (statement.equals(branch)) {
                loops.addAll(inner.loops());
                List<? extends Tree> later =
                        statements.subList(statements.indexOf(branch) + 1, statements.size()).stream()
                                .filter(each -> !sections.holdsSection(each))
                                .toList();
                SyntaxTree own = JavaCode.parseStatements(inner.text());
                Tree last = own.roots().isEmpty()
                        ? null
                        : own.roots().get(own.roots().size() - 1);
                boolean leaves = last instanceof ReturnTree || last instanceof ThrowTree;
                boolean needsBraces = !leaves && !later.isEmpty() && outlastsItsBlock(own, later);
                edits.replace(
                        from,
                        leaves ? end : to,
                        JavaCode.alignedAt(
                                code,
                                from,
                                needsBraces ? JavaCode.block("", inner.text()).strip() : inner.text()));
                if (leaves) {
                    break;
                }
            } else if (sections.holdsSection(statement)) {
                // The comments above it go with it.
                int lineEnd = code.indexOf('\n', previousEnd);
                edits.replace(lineEnd >= 0 && lineEnd < from ? lineEnd : previousEnd, to, "");
            } else if (statement instanceof VariableTree variable
                    && SectionLoops.isGenerator(variable.getInitializer())) {
                loops.add(loopReader.generator(variable));
                edits.replace(from, to, "CAPTURE(" + variable.getName() + ");");
            }
            previousEnd = to;
        }
        String text = edits.applyTo(code, start, end);
        return new Route(start == 0 ? text : JavaCode.spread(JavaCode.unindent(text)), inner.names(), loops);
    }

    private static boolean outlastsItsBlock(SyntaxTree own, List<? extends Tree> later) {
        Set<String> words = JavaCode.words(later.toString());
        return own.roots().stream()
                .anyMatch(each -> (each instanceof VariableTree variable
                                && words.contains(variable.getName().toString()))
                        || (each instanceof ClassTree type
                                && words.contains(type.getSimpleName().toString())));
    }

    private List<Route> into(Tree branch, Map<String, String> values) throws NotUnfoldable {
        if (branch instanceof IfTree choice && SectionTrees.isSection(choice)) {
            MethodInvocationTree call = (MethodInvocationTree) JavaCode.withoutParentheses(choice.getCondition());
            String name = Construct.valueOf(call.getMethodSelect().toString()).prefix()
                    + nameOf(call.getArguments().get(0), values).strip();
            return inside(choice.getThenStatement(), values).stream()
                    .map(route -> new Route(route.text(), prepend(name, route.names()), route.loops()))
                    .toList();
        } else if (branch instanceof BlockTree) {
            return inside(branch, values);
        } else if (branch instanceof TryTree attempt
                && !sections.holdsSection(attempt.getFinallyBlock())
                && attempt.getCatches().stream().noneMatch(sections::holdsSection)) {
            return within(branch, attempt.getBlock(), values);
        } else if (branch instanceof IfTree choice
                && Construct.is(SectionTrees.calledBy(choice), Construct.Kind.INPUT)) {
            return within(branch, choice.getThenStatement(), values);
        } else if (branch instanceof EnhancedForLoopTree loop && sections.holdsOnlySections(loop.getStatement())) {
            List<LiteralTree> literals = loopReader.literalsOf(loop);
            return literals.isEmpty()
                    ? looped(loop, loop.getStatement(), List.of(loop.getVariable()), values)
                    : unrolled(loop, literals, values);
        } else if (branch instanceof ForLoopTree loop && sections.holdsOnlySections(loop.getStatement())) {
            return looped(loop, loop.getStatement(), loop.getInitializer(), values);
        }
        throw new NotUnfoldable(
                "has a section that depends on a condition, or that shares a loop with other statements.");
    }

    private List<Route> inside(Tree body, Map<String, String> values) throws NotUnfoldable {
        return body instanceof BlockTree block && code.charAt(syntax.start(block)) == '{'
                ? through(block.getStatements(), syntax.start(block) + 1, syntax.end(block) - 1, values)
                : into(body, values);
    }

    /** The routes through a block that stays in its statement. */
    private List<Route> within(Tree statement, Tree block, Map<String, String> values) throws NotUnfoldable {
        String head =
                code.substring(syntax.start(statement), syntax.start(block)).strip();
        String tail = JavaCode.movedLeft(
                code, syntax.start(statement), code.substring(syntax.end(block), syntax.end(statement)));
        return inside(block, values).stream()
                .map(route -> new Route(JavaCode.block(head, route.text()) + tail, route.names(), route.loops()))
                .toList();
    }

    private List<Route> looped(Tree loop, Tree body, List<? extends Tree> declarations, Map<String, String> values)
            throws NotUnfoldable {
        Loop header = loopReader.of(loop, body, declarations);
        List<String> variables = header.variables();
        String capture = variables.isEmpty() ? "" : "CAPTURE(" + String.join(", ", variables) + ");\n";
        return inside(body, values).stream()
                .map(route -> new Route(capture + route.text(), route.names(), prepend(header, route.loops())))
                .toList();
    }

    private List<Route> unrolled(EnhancedForLoopTree loop, List<LiteralTree> literals, Map<String, String> values)
            throws NotUnfoldable {
        loopReader.requireNoJump(loop.getStatement());
        List<Route> routes = new ArrayList<>();
        String variable = loop.getVariable().getName().toString();
        for (LiteralTree literal : literals) {
            Map<String, String> known = new HashMap<>(values);
            known.put(variable, String.valueOf(literal.getValue()));
            String declaration = loopReader.declarationOf(loop.getVariable()) + " = " + syntax.text(literal) + ";\n";
            for (Route route : inside(loop.getStatement(), known)) {
                if (route.loops().stream().anyMatch(inner -> inner.words().contains(variable))) {
                    return looped(loop, loop.getStatement(), List.of(loop.getVariable()), values);
                }
                routes.add(new Route(declaration + route.text(), route.names(), route.loops()));
            }
        }
        return routes;
    }

    /** As far as the text tells it. */
    private static String nameOf(ExpressionTree name, Map<String, String> values) {
        if (name instanceof BinaryTree sum && sum.getKind() == Tree.Kind.PLUS) {
            return nameOf(sum.getLeftOperand(), values) + nameOf(sum.getRightOperand(), values);
        }
        return name instanceof LiteralTree literal
                ? String.valueOf(literal.getValue())
                : values.getOrDefault(name.toString(), "{" + name + "}");
    }

    private int endOf(Tree statement) {
        return Math.min(syntax.end(statement), code.length());
    }

    private static Set<String> identifiers(SyntaxTree syntax) {
        return syntax.all(IdentifierTree.class).stream().map(Object::toString).collect(toSet());
    }

    private static <T> List<T> prepend(T first, List<T> rest) {
        return Stream.concat(Stream.of(first), rest.stream()).toList();
    }
}
