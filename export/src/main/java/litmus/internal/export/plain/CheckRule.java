package litmus.internal.export.plain;

import static java.util.stream.Collectors.joining;
import static litmus.internal.export.plain.TreePaths.arguments;
import static litmus.internal.export.plain.TreePaths.child;
import static litmus.internal.export.plain.TreePaths.outer;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.type.TypeKind;
import litmus.check.CheckForm;
import litmus.internal.export.program.PlainProgram;
import litmus.internal.export.text.JavaCode;
import litmus.internal.export.text.LeafSections;
import litmus.internal.language.Construct;
import litmus.internal.language.Construct.Kind;

/**
 * Puts JUnit's assertions in the place of checks. A {@code CHECK} goes on after a failure, so neighbours share an {@code
 * assertAll}. Where a verdict rests on going on, or an assertion's error could be lost, failures are collected.
 */
final class CheckRule implements FileRewriter.Rule {
    private static final Pattern CATCH_ALL = Pattern.compile("(?s).*\\b(Throwable|Error|Assertion\\w*Error)\\b.*");
    private static final Pattern BRACED_OUTPUT_CHECK =
            Pattern.compile("\\{ if \\(" + Construct.pattern(Kind.OUTPUT) + "\\(");

    private final FileRewriter source;
    private final JUnitCalls junit;
    private final PlainProgram program;
    private final boolean anyCatch;
    private final boolean anyCatchAll;
    private final Map<Tree, Boolean> joinable = new HashMap<>();
    private final Map<Tree, String> messages = new HashMap<>();
    private final Map<Tree, List<String>> translations = new HashMap<>();

    CheckRule(FileRewriter source, JUnitCalls junit, PlainProgram program) {
        this.source = source;
        this.junit = junit;
        this.program = program;
        anyCatch = !program.sources().all(CatchTree.class).isEmpty()
                || source.file.text().contains("_THROWS_");
        anyCatchAll = program.sources().all(CatchTree.class).stream()
                .anyMatch(clause -> catchesAssertions((CatchTree) clause.getLeaf()));
    }

    private static boolean catchesAssertions(CatchTree clause) {
        return CATCH_ALL.matcher(clause.getParameter().getType().toString()).matches();
    }

    @Override
    public Optional<String> rewrite(TreePath path) {
        if (path.getLeaf() instanceof IfTree choice
                && Construct.is(source.meanings.wordOf(child(path, choice.getCondition())), Kind.INPUT, Kind.OUTPUT)) {
            return Optional.of(withStreams(path, choice));
        } else if (path.getLeaf() instanceof BlockTree block
                && block.getStatements().size() == 1
                && BRACED_OUTPUT_CHECK.matcher(source.text(path)).lookingAt()) {
            // BlockRewriter put these braces there.
            return Optional.of(
                            source.code(new TreePath(path, block.getStatements().get(0))))
                    .filter(code -> !(path.getParentPath().getLeaf() instanceof LambdaExpressionTree));
        } else if (path.getParentPath().getLeaf() instanceof LambdaExpressionTree && isWord(path)) {
            return Optional.of(asLambdaBody(translate(path)));
        }
        Optional<TreePath> call = callOf(path).filter(this::isWord);
        if (call.isEmpty()) {
            return Optional.empty();
        }
        List<TreePath> run = runAround(path);
        if (run.size() > 1) {
            return Optional.of(run.get(0).getLeaf().equals(path.getLeaf()) ? assertAll(run) : "");
        }
        List<String> statements = translate(call.get());
        String text = joined(statements);
        return Optional.of(
                statements.size() == 1 || path.getParentPath().getLeaf() instanceof BlockTree
                        ? text
                        : JavaCode.block("", text).strip());
    }

    private boolean isWord(TreePath call) {
        return source.meanings.calledBy(call).matches("litmus\\.(\\w+|display\\.Display)\\.\\w+")
                && source.meanings.typeOf(call).getKind() == TypeKind.VOID;
    }

    private List<String> translate(TreePath call) {
        List<String> known = translations.get(call.getLeaf());
        if (known == null) {
            known = isCapture(call) ? capture(call) : check(call);
            translations.put(call.getLeaf(), known);
        }
        return known;
    }

    private List<String> check(TreePath call) {
        String word = source.meanings.wordOf(call);
        Optional<List<String>> statements = writer(call, messageAt(call)).write(call);
        if (statements.isEmpty()) {
            source.refuse(
                    call,
                    word.matches(".*_(THAT|MATCHES)")
                            ? source.text(call).replaceAll("\\s+", " ")
                                    + " has no plain form in JUnit. Write its condition in a CHECK."
                            : word + " has no plain form in JUnit.");
        }
        return statements
                .map(plain -> plain.isEmpty() || !mustBeCollected(call)
                        ? plain
                        : List.of(collected(call, plain, goesOn(word))))
                .orElse(List.of());
    }

    private CheckWriter writer(TreePath call, String message) {
        return new CheckWriter(source, junit, new ConditionWriter(source, junit, message, !mayBeRed(call)));
    }

    private String withStreams(TreePath path, IfTree choice) {
        TreePath call = child(path, choice.getCondition());
        TreePath body = new TreePath(path, choice.getThenStatement());
        String word = source.meanings.wordOf(call);
        if (!source.meanings.fitsInLambda(body)
                || !LeafSections.ownReturns(JavaCode.parseStatements(source.text(body)))
                        .isEmpty()) {
            source.refuse(
                    path,
                    "the block of " + word
                            + " becomes a lambda, so it can neither return nor use a local variable that changes.");
        }
        String helper = junit.helper(word.equals("WITH_INPUT") ? "withInput" : "assertPrints");
        String statement = helper + "(" + source.code(arguments(call).get(0)) + ", () -> " + source.code(body) + ")";
        return joined(List.of(
                Construct.is(word, Kind.OUTPUT) && mustBeCollected(call)
                        ? collected(path, List.of(statement), goesOn(word))
                        : statement));
    }

    private String assertAll(List<TreePath> run) {
        return junit.name("assertAll") + "(\n"
                + JavaCode.indent(JavaCode.indent(run.stream()
                        .map(statement -> "() -> "
                                + asLambdaBody(translate(callOf(statement).orElseThrow())))
                        .collect(joining(",\n"))))
                + ");";
    }

    /** The checks that stand next to this statement with nothing between, itself among them. */
    private List<TreePath> runAround(TreePath statement) {
        if (!junit.has("assertAll")
                || !(statement.getParentPath().getLeaf() instanceof BlockTree block)
                || !canJoinRun(statement)) {
            return List.of();
        }
        List<TreePath> all = block.getStatements().stream()
                .map(each -> new TreePath(statement.getParentPath(), each))
                .toList();
        int first = block.getStatements().indexOf(statement.getLeaf());
        int last = first;
        while (first > 0 && areNeighbours(all.get(first - 1), all.get(first))) {
            first--;
        }
        while (last + 1 < all.size() && areNeighbours(all.get(last), all.get(last + 1))) {
            last++;
        }
        return all.subList(first, last + 1);
    }

    private boolean areNeighbours(TreePath first, TreePath second) {
        return canJoinRun(first)
                && canJoinRun(second)
                && source.file
                        .text()
                        .substring(source.end(first), source.start(second))
                        .matches("[ \\t]*\\n?[ \\t]*");
    }

    private boolean canJoinRun(TreePath statement) {
        return joinable.computeIfAbsent(
                statement.getLeaf(),
                key -> callOf(statement)
                        .filter(call -> CheckForm.named(source.meanings.wordOf(call))
                                .filter(form -> !form.endsTest())
                                .isPresent())
                        .filter(call -> source.meanings.fitsInLambda(call)
                                && !mustBeCollected(call)
                                && catchesAround(call).findAny().isEmpty())
                        .isPresent());
    }

    private static boolean goesOn(String word) {
        return word.matches("FAIL_CHECK|CHECK_OUTPUT")
                || CheckForm.named(word).filter(form -> !form.endsTest()).isPresent();
    }

    private boolean mustBeCollected(TreePath call) {
        String word = source.meanings.wordOf(call);
        if (word.matches("display|.*SKIP")) {
            return false;
        }
        boolean isInTest = testAround(call).isPresent();
        boolean isCallback = outer(call, LambdaExpressionTree.class).findAny().isPresent()
                || outer(call, MethodTree.class)
                                .filter(method -> !nameOf(method).equals(PlainProgram.FIXTURE_BODY))
                                .count()
                        > 1;
        boolean isCalledByOthers = !isInTest || isCallback;
        boolean mustGoOn = !word.matches("REQUIRE.*|FAIL")
                && (isInTest
                        ? program.goOnMethods().contains(testAround(call).get())
                        : !program.goOnMethods().isEmpty());
        boolean verdictRestsOnIt = mustGoOn
                || (mayBeRed(call)
                        && (catchesAround(call).findAny().isPresent() || isCallback || (anyCatch && isCalledByOthers)));
        if (!source.file.name().equals(program.testClasses().get(0))) {
            if (mustGoOn || (verdictRestsOnIt && anyCatchAll)) {
                source.refuse(
                        call,
                        "a test is red, and this class has a check whose failure JUnit may miss or stop at. Mend the test first.");
            }
            return false;
        }
        return verdictRestsOnIt
                || (isCalledByOthers && program.usesThreads())
                || catchesAround(call).anyMatch(CheckRule::catchesAssertions);
    }

    private String collected(TreePath check, List<String> statements, boolean goesOn) {
        if (goesOn && source.meanings.fitsInLambda(check)) {
            return junit.helper("softly") + "(() -> " + asLambdaBody(statements) + ")";
        }
        String failure = source.newName("failure", check);
        return JavaCode.block("try", joined(statements))
                + JavaCode.block(
                        " catch (Throwable " + failure + ")",
                        junit.helper("failures") + ".add(" + failure + ");"
                                + (goesOn ? "" : "\nthrow " + failure + ";"));
    }

    private static Stream<CatchTree> catchesAround(TreePath call) {
        return outer(call, BlockTree.class)
                .flatMap(block -> block.getParentPath().getLeaf() instanceof TryTree attempt
                                && attempt.getBlock().equals(block.getLeaf())
                        ? attempt.getCatches().stream()
                        : Stream.empty());
    }

    private boolean mayBeRed(TreePath code) {
        return testAround(code).map(program.redMethods()::contains).orElse(program.hasRed());
    }

    /** The method of the test class that holds the code, if that is a test. */
    private Optional<String> testAround(TreePath code) {
        return outer(code, MethodTree.class)
                .reduce((inner, outer) -> outer)
                .filter(method ->
                        source.file.name().equals(program.testClasses().get(0))
                                && ((MethodTree) method.getLeaf())
                                        .getModifiers().getAnnotations().stream()
                                                .anyMatch(mark -> mark.getAnnotationType()
                                                        .toString()
                                                        .endsWith("Test")))
                .map(CheckRule::nameOf);
    }

    private static String nameOf(TreePath method) {
        return ((MethodTree) method.getLeaf()).getName().toString();
    }

    private boolean isCapture(TreePath call) {
        return source.meanings.wordOf(call).matches("CAPTURE|INFO|HINT");
    }

    /** What it shows becomes the message of the assertions after it, and is kept in a variable if it could change. */
    private List<String> capture(TreePath call) {
        CheckWriter writer = writer(call, "");
        List<TreePath> values = arguments(call);
        String text = source.meanings.wordOf(call).equals("CAPTURE") && !values.isEmpty()
                ? values.stream()
                        .map(value ->
                                JavaCode.quote((value.equals(values.get(0)) ? "" : ", ") + source.text(value) + " = ")
                                        + " + " + writer.shown(value))
                        .collect(joining(" + "))
                : writer.text(values, "\"\"");
        if (values.stream().allMatch(source.meanings::isSteady)
                || !(call.getParentPath().getParentPath().getLeaf() instanceof BlockTree)) {
            messages.put(call.getLeaf(), text);
            return List.of();
        }
        String name = source.newName("info", call);
        messages.put(call.getLeaf(), name);
        return List.of("String " + name + " = " + text);
    }

    private String messageAt(TreePath check) {
        List<String> parts = new ArrayList<>();
        for (TreePath block : outer(check, BlockTree.class).toList()) {
            List<String> own = new ArrayList<>();
            for (StatementTree statement : ((BlockTree) block.getLeaf()).getStatements()) {
                callOf(new TreePath(block, statement))
                        .filter(call -> isCapture(call) && source.end(call) <= source.start(check))
                        .ifPresent(call -> {
                            translate(call);
                            own.add(messages.get(call.getLeaf()));
                        });
            }
            parts.addAll(0, own);
        }
        return parts.stream()
                .reduce((all, next) -> all + " + \", " + (next.startsWith("\"") ? next.substring(1) : "\" + " + next))
                .orElse("");
    }

    private static Optional<TreePath> callOf(TreePath statement) {
        return statement.getLeaf() instanceof ExpressionStatementTree own
                        && own.getExpression() instanceof MethodInvocationTree call
                ? Optional.of(new TreePath(statement, call))
                : Optional.empty();
    }

    private static String asLambdaBody(List<String> statements) {
        return statements.size() == 1 && !statements.get(0).endsWith("}")
                ? statements.get(0)
                : JavaCode.block("", joined(statements)).strip();
    }

    private static String joined(List<String> statements) {
        return statements.stream()
                .map(statement -> statement.matches("(?s)(try )?\\{.*}") ? statement : statement + ";")
                .collect(joining("\n"));
    }
}
