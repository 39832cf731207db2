package litmus.internal.export.program;

import com.sun.source.tree.ReturnTree;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import litmus.internal.compile.StateUse.Trait;
import litmus.internal.compile.Symbols;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.history.SharedState;
import litmus.internal.export.history.Version;
import litmus.internal.export.input.ExportNotes;
import litmus.internal.export.text.JavaCode;
import litmus.internal.export.text.LeafSections;
import litmus.internal.export.text.TestSyntax;
import litmus.internal.export.text.TextEdits;
import litmus.internal.journal.Action;
import litmus.internal.journal.TestRecord;
import litmus.internal.language.Construct;
import litmus.internal.result.FailureKind;
import litmus.internal.source.Part;
import litmus.internal.source.SyntaxTree;
import litmus.internal.source.TestBlock;
import litmus.internal.source.TimedCode;
import litmus.result.Location;
import litmus.result.Status;

/** Refuses what a session or Litmus's runtime can run, and JUnit alone cannot. */
record PlainTestChecker(NotebookHistory history, SharedState state, ExportNotes notes) {

    /** Unfolds the test's sections. Empty if it is refused, or is a method of a JUnit class. */
    List<LeafSections.Leaf> leavesOf(Action.Test run, GeneratedNames names) {
        Optional<String> obstacle = obstacle(run);
        obstacle.ifPresent(reason -> refuse(run, reason));
        if (obstacle.isPresent() || isOfJUnitClass(run)) {
            return List.of();
        }
        TestBlock block = run.test().block().orElseThrow();
        String body = block.form() == TestBlock.Form.CTEST
                ? new TestBodyWriter(history.timeline(), run.moment(), CodeStyle.TIDY, names)
                        .write(block, "")
                        .statements()
                : TestSyntax.withPlainBlocks(TestBodyWriter.statements(block));
        try {
            return LeafSections.of(block.returnsVerdict() ? withReturnsAsChecks(body) : body);
        } catch (LeafSections.NotUnfoldable reason) {
            refuse(run, String.valueOf(reason.getMessage()));
            return List.of();
        }
    }

    static boolean isOfJUnitClass(Action.Test run) {
        return run.test().block().flatMap(TestBlock::junitClass).isPresent();
    }

    static boolean isRed(Action.Test run) {
        return run.test().result().filter(result -> result.status().isRed()).isPresent();
    }

    private Optional<String> obstacle(Action.Test run) {
        TestRecord test = run.test();
        Set<String> words = test.block().map(TestBlock::words).orElseGet(HashSet::new);
        Optional<String> compileCheck = words.stream()
                .filter(word -> Construct.is(word, Construct.Kind.COMPILE_CHECK))
                .sorted()
                .findFirst();
        Optional<String> tag = Stream.of("!mayfail", "!shouldfail")
                .filter(test.info().tags()::has)
                .findFirst();
        history.effects()
                .reach(run)
                .forEach(used -> words.addAll(history.timeline().part(used).words()));
        String reason = null;
        if (test.block().isEmpty()) {
            reason = test.unreached().isPresent()
                    ? "was never reached, as its cell fails before it."
                    : "runs commands, which has no plain form in JUnit.";
        } else if (compileCheck.isPresent()) {
            reason = "uses " + compileCheck.get() + ", which has no plain form in JUnit.";
        } else if (tag.isPresent()) {
            reason = "is tagged [" + tag.get()
                    + "], and JUnit has no failure that counts as a pass. Check for the failure, or hide the test with [.].";
        } else if (!test.hooks().isEmpty()) {
            reason =
                    "has an EXO_SETUP or EXO_TEARDOWN, which has no plain form in JUnit. Write that as statements, or as a fixture.";
        } else if (test.result().filter(FailureKind.TIMEOUT::occursIn).isPresent()) {
            reason = "runs out of time, and would hold up the build.";
        } else if (isRed(run) && state.usesAny(run, Trait.STARTS_THREADS)) {
            reason = "is red and starts threads, whose failures JUnit may not see. Mend it first.";
        } else if (state.usesAny(run, Trait.READS_KEYBOARD)
                && !words.contains(Construct.WITH_INPUT.name())
                && !words.contains("setIn")) {
            reason = "reads the keyboard, which a build has none of. Use WITH_INPUT.";
        }
        return Optional.ofNullable(reason);
    }

    /** An {@code EXO_TEST} passes by what it returns. */
    private static String withReturnsAsChecks(String body) {
        SyntaxTree syntax = JavaCode.parseStatements(body);
        TextEdits edits = new TextEdits();
        for (ReturnTree each : LeafSections.ownReturns(syntax)) {
            String check = "EXO_RESULT(" + syntax.text(each.getExpression()) + ");";
            boolean isLast = each.equals(syntax.roots().get(syntax.roots().size() - 1));
            edits.replace(syntax.start(each), syntax.end(each), isLast ? check : "{ " + check + " return; }");
        }
        return edits.applyTo(body);
    }

    void check(SetUpPlan plan, Function<Action.Test, List<LeafSections.Leaf>> leaves) {
        for (SetUpGroup group : plan.groups()) {
            group.neededActions().forEach(action -> checkNames(action, plan.localsOf(group)));
            for (Action.Test test : group.tests()) {
                if (isOfJUnitClass(test) && !standsAlone(test, group, plan)) {
                    refuse(
                            test,
                            "is in a JUnit class, and rests on state that statements or other tests leave. Move its set-up into the class.");
                }
            }
            for (Action.Test test : group.leaveState) {
                List<LeafSections.Leaf> own = leaves.apply(test);
                if (own.size() > 1
                        && own.stream().anyMatch(leaf -> !leaf.loops().isEmpty())) {
                    refuse(test, "changes state that its sections and values share. Declare that inside the test.");
                } else if (own.size() > 1 && endedEarly(test)) {
                    refuse(
                            test,
                            "ended before its last section, and changes state that JUnit's other sections would then see. Mend it first.");
                }
            }
        }
        for (Version version : history.versions().finals().values()) {
            Optional<MemberPlace> place = version.kind == Part.Kind.VARIABLE ? plan.placeOf(version) : Optional.empty();
            Location location = history.timeline().part(version.first()).location();
            if (place.isPresent() && plan.fields.last(version).isEmpty()) {
                notes.refuse(location, version.name() + " gets its value from a magic, which has no plain form.");
            } else if (place.isPresent()
                    && !place.get().isTest()
                    && plan.fields.inlineInitializer(version).isEmpty()) {
                notes.refuse(
                        location,
                        "the main sources need " + version.name() + ", whose value rests on statements or may throw,"
                                + " and so cannot stand in a field. Compute it in a method, or move its users to a %%test cell.");
            }
        }
    }

    private static boolean endedEarly(Action.Test test) {
        return test.test()
                .result()
                .filter(result -> result.status() == Status.SKIPPED
                        || result.failures().stream()
                                .anyMatch(failure -> !failure.type().matches("(CONST\\w+_)?CHECK\\w*|FAIL_CHECK")))
                .isPresent();
    }

    private boolean standsAlone(Action.Test test, SetUpGroup group, SetUpPlan plan) {
        Part own = test.test().block().orElseThrow().part();
        // JUnit was given such a class whole, and chose the order itself.
        boolean ranWhole = !Collections.disjoint(
                        own.words(), Set.of("BeforeAll", "BeforeClass", "TestMethodOrder", "FixMethodOrder"))
                && group.tests().stream()
                        .allMatch(other -> other.test()
                                .block()
                                .filter(block -> block.part().name().equals(own.name()))
                                .isPresent());
        boolean sharesOwnState =
                group.state.stream().anyMatch(name -> Symbols.isVariable(name) || Symbols.isType(name));
        return group.actions.stream().noneMatch(plan::isStep)
                && (group.leaveState.isEmpty() || !sharesOwnState || ranWhole);
    }

    private void checkNames(Action action, Set<String> locals) {
        if (action instanceof Action.Magic magic) {
            notes.refuse(
                    action.location(),
                    "tests may rest on what " + magic.call().name()
                            + " does, which has no plain form. Write it in Java.");
            return;
        }
        if (action instanceof Action.Plain plain && TimedCode.isOne(plain.part())) {
            notes.refuse(
                    action.location(),
                    "tests may rest on what %timeit does, which has no plain form. Move it below them.");
        }
        if (action instanceof Action.Test test && !test.isReported()) {
            refuse(test, "must run twice, as a variable that it rests on is declared again. Keep one declaration.");
        }
        Set<String> ids = new TreeSet<>(action.uses());
        if (action instanceof Action.Plain plain && plain.isInitializer()) {
            ids.add(plain.variableId());
        }
        ids.removeAll(locals);
        history.versions().bind(ids, action.moment()).values().stream()
                .filter(version -> !version.isFinal)
                .findFirst()
                .ifPresent(old -> notes.refuse(
                        action.location(),
                        "this ran on an earlier " + old.name()
                                + ", and a project has only the last. Rename one, or delete what is outdated."));
    }

    private void refuse(Action.Test run, String reason) {
        notes.refuse(run.location(), "the test \"" + run.test().info().name() + "\" " + reason);
    }
}
