package litmus.internal.export.program;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import litmus.internal.compile.StateUse.Trait;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.history.SharedState;
import litmus.internal.export.input.ExportInput;
import litmus.internal.export.input.ExportNotes;
import litmus.internal.export.input.JUnitApi;
import litmus.internal.export.input.LibraryClasses;
import litmus.internal.export.input.NotebookLibraries;
import litmus.internal.export.input.TargetProject;
import litmus.internal.export.text.LeafSections.Leaf;
import litmus.internal.journal.Action;
import litmus.internal.source.TestBlock;
import litmus.result.Location;

/**
 * A notebook in the shape of plain JUnit tests. It compiles, and still has Litmus's checks and the newest Java.
 *
 * @param testClasses the simple names of those that JUnit is to run, the first of which holds the notebook's own tests
 * @param tests how many methods that class has for them
 * @param redMethods those of the tests that are red in the notebook
 * @param goOnMethods those of the red tests whose later statements leave something for other tests
 * @param hasRed whether any test is red, also in a JUnit class
 */
public record PlainProgram(
        List<SourceFile> files,
        AttributedSources sources,
        List<String> testClasses,
        int tests,
        Set<String> redMethods,
        Set<String> goOnMethods,
        boolean hasRed,
        boolean usesThreads) {
    /** The body of a fixture test is a method of this name, in an anonymous subclass of the fixture. */
    public static final String FIXTURE_BODY = "body$";

    /** Tells {@code notes} of what has no such form, and throws if there is any. */
    public static PlainProgram of(
            NotebookHistory whole,
            ExportInput input,
            String packageName,
            TargetProject project,
            NotebookLibraries libraries,
            ExportCompiler javac,
            ExportNotes notes)
            throws IOException {
        List<Action> withCode = whole.actions().stream()
                .filter(action ->
                        action instanceof Action.Plain || (action instanceof Action.Test test && hasOwnCode(test)))
                .toList();
        SharedState state = new SharedState(
                whole,
                new LibraryClasses(input.classPath()),
                ActionBehaviours.of(withCode, whole, packageName, sourcesOfUsedClasses(whole, project), javac));
        NotebookHistory history = whole.without(whole.actions().stream()
                .filter(action -> isLeftOut(action, whole, state, notes))
                .toList());
        PlainTestChecker checker = new PlainTestChecker(history, state, notes);
        IdentityHashMap<Action.Test, List<Leaf>> leaves = new IdentityHashMap<>();
        GeneratedNames anyNames = new GeneratedNames(history, input.name(), packageName, List.of());
        for (Action action : history.actions()) {
            if (action instanceof Action.Test test && test.isReported()) {
                leaves.put(test, checker.leavesOf(test, anyNames));
            }
        }
        Function<Action.Test, List<Leaf>> leavesOf = test -> leaves.getOrDefault(test, List.of());
        Function<CodeStyle, SetUpPlan> plans = style -> new SetUpPlan(
                history,
                state,
                style,
                test -> leavesOf.apply(test).size(),
                fields -> new SourceSetChooser(
                        history,
                        fields,
                        name -> project.isTestClass(name) || libraries.isTestClass(name),
                        name -> project.sourceOf(name).isPresent()));
        CodeStyle style = CodeStyle.TIDY;
        for (int attempt = 0; ; attempt++) {
            SetUpPlan plan = plans.apply(style);
            checker.check(plan, leavesOf);
            notes.throwIfRefused();
            PlainProgram program = write(
                    history,
                    state,
                    plan,
                    leavesOf,
                    new GeneratedNames(
                            history, input.name(), packageName, project.junit().annotationTypes()),
                    input,
                    style,
                    project.junit(),
                    javac);
            List<ExportCompiler.CompilerError> errors = program.sources.errors();
            if (errors.isEmpty()) {
                noteUnneededSteps(history, plan, state, notes);
                return program;
            } else if (attempt == 2) {
                errors.forEach(error ->
                        notes.refuse(error.place(), "this does not compile outside a session: " + error.message()));
                notes.throwIfRefused();
            }
            List<Location> places =
                    errors.stream().map(ExportCompiler.CompilerError::place).toList();
            style = (attempt == 0 ? style : style.throwingAnything()).withoutInitializersAt(places::contains);
        }
    }

    private static PlainProgram write(
            NotebookHistory history,
            SharedState state,
            SetUpPlan plan,
            Function<Action.Test, List<Leaf>> leaves,
            GeneratedNames names,
            ExportInput input,
            CodeStyle style,
            JUnitApi junit,
            ExportCompiler javac) {
        List<Action.Test> tests =
                plan.groups().stream().flatMap(group -> group.tests().stream()).toList();
        ProseComments prose = new ProseComments(input.cells(), Program.firstMoments(history, List.copyOf(tests)));
        ClassLayout layout = new ClassLayout(history, names, plan.fields, prose, plan::placeOf);
        PlainTestClassWriter writer = new PlainTestClassWriter(history, plan, layout, names, prose, style, junit);
        writer.write(leaves);
        Function<Stream<Action.Test>, Set<String>> methodsOfRed = some -> some.filter(PlainTestChecker::isRed)
                .flatMap(test -> writer.methods.getOrDefault(test, List.of()).stream())
                .collect(toSet());
        List<SourceFile> files = layout.files();
        return new PlainProgram(
                files,
                javac.attribute(files),
                Stream.concat(
                                Stream.of(names.testClass),
                                tests.stream()
                                        .filter(PlainTestChecker::isOfJUnitClass)
                                        .map(test -> test.test()
                                                .block()
                                                .orElseThrow()
                                                .part()
                                                .name()))
                        .distinct()
                        .toList(),
                tests.stream()
                        .mapToInt(test -> Math.max(1, leaves.apply(test).size()))
                        .sum(),
                methodsOfRed.apply(tests.stream()),
                methodsOfRed.apply(plan.groups().stream().flatMap(group -> group.leaveState.stream())),
                tests.stream().anyMatch(PlainTestChecker::isRed),
                tests.stream().anyMatch(test -> state.usesAny(test, Trait.USES_THREADS, Trait.STARTS_THREADS)));
    }

    private static List<SourceFile> sourcesOfUsedClasses(NotebookHistory history, TargetProject project)
            throws IOException {
        Set<String> used = history.actions().stream()
                .flatMap(action -> history.effects().usage(action).libraries().stream())
                .collect(toSet());
        List<SourceFile> files = new ArrayList<>();
        project.sourcesWithoutSubclasses(used).forEach((name, text) -> files.add(SourceFile.ofText(name, false, text)));
        return files;
    }

    private static boolean hasOwnCode(Action.Test test) {
        return !SetUpPlan.neverRan(test)
                && test.test()
                        .block()
                        .filter(block -> block.form() != TestBlock.Form.JUNIT)
                        .isPresent();
    }

    private static boolean isLeftOut(Action action, NotebookHistory history, SharedState state, ExportNotes notes) {
        if (action instanceof Action.Test test && !test.isReported()) {
            return test.pass().isEmpty() || state.changedBy(test).isEmpty();
        } else if (action.ending() == Action.Ending.FAILED && !history.failedAsAllowed(action)) {
            notes.refuse(
                    action.location(),
                    "this statement fails, and outside a test a failure has no place in JUnit. Mend it, or tag the cell raises-exception.");
            return true;
        } else if (action instanceof Action.Magic magic) {
            // The file that it wrote is carried as data.
            return magic.name().equals("%%writefile") || magic.name().equals("%%tspec");
        }
        return action instanceof Action.Plain plain
                && (state.isOnlyShown(plain)
                        || plain.part().first().text().matches("REGISTER_PRINTER|registerRenderer")
                        || (plain.ending() == Action.Ending.FAILED
                                && !plain.isInitializer()
                                && state.changedBy(plain).isEmpty()));
    }

    private static void noteUnneededSteps(
            NotebookHistory history, SetUpPlan plan, SharedState state, ExportNotes notes) {
        for (Action action : history.actions()) {
            SetUpGroup group = plan.groupOf(action);
            boolean isUnneeded =
                    group.tests().isEmpty() || !group.neededActions().contains(action);
            if (isUnneeded && action instanceof Action.Plain plain && !plain.isInitializer() && state.isCheck(plain)) {
                notes.note(action.location(), "this check is left out, as it stands in no test.");
            } else if (isUnneeded
                    && (action instanceof Action.Magic
                            || (action instanceof Action.Plain plain && !plain.isInitializer()))) {
                notes.note(action.location(), "this is left out, as no test needs it.");
            }
        }
    }
}
