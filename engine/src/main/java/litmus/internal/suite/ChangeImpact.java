package litmus.internal.suite;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import litmus.internal.compile.StateUse;
import litmus.internal.compile.Symbols;
import litmus.internal.compile.Usage;
import litmus.internal.definition.DefinitionChanges;
import litmus.internal.definition.DependencyGraph;
import litmus.internal.definition.Reach;
import litmus.internal.replay.CellNames;
import litmus.internal.replay.NotebookState;
import litmus.internal.replay.Outline;
import litmus.internal.replay.RefreshRemedy;
import litmus.internal.replay.TestStep;
import litmus.internal.result.FailureKind;
import litmus.internal.session.Cell;
import litmus.internal.source.Problem;
import litmus.internal.source.TestBlock;
import litmus.result.Failure;
import litmus.result.Status;
import litmus.result.TestResult;
import litmus.session.SessionOptions;

/** Works out which tests a change to the definitions affects, and whether a test can give a true verdict now. */
final class ChangeImpact {
    private final DependencyGraph graph;
    private final TestCompiler compiler;
    private final NotebookState state;
    private final SessionOptions options;
    /** Every word and id that a test has ever rested on. */
    private final Set<String> watched = new HashSet<>();
    /** Whether a test has had a {@code CHECK_CODE}, to which any new definition may matter, as a subtype does. */
    private boolean watchesAll;

    ChangeImpact(DependencyGraph graph, TestCompiler compiler, NotebookState state, SessionOptions options) {
        this.graph = graph;
        this.compiler = compiler;
        this.state = state;
        this.options = options;
    }

    /** False for a definition that is new to every test, so that it costs the same however many there are. */
    boolean mayAffectTests(DefinitionChanges changes) {
        return (watchesAll && (!changes.changed.isEmpty() || changes.touched.contains(Symbols.ANY_CODE)))
                || changes.affectsAnyOf(watched);
    }

    /** Marks a test as due or in need of analysis, and its code as in need of compiling. A new value is a matter of its set-up. */
    void mark(TestEntry test, DefinitionChanges changes) {
        boolean isOpen = !state.outline().isClosed(test.step.position());
        for (TestCode code : test.codes()) {
            Set<String> relinked = changes.relinked.isEmpty() ? Set.of() : code.among(changes.relinked);
            if (changes.affectsEveryName() || !relinked.isEmpty()) {
                code.generation = -1;
                boolean counts = isOpen
                        && relinked.stream()
                                .flatMap(name -> graph.idsNamed(name).stream())
                                .noneMatch(id -> isOfAnotherChapter(id, test));
                if (counts && !relinked.isEmpty()) {
                    test.resume();
                }
                test.needsAnalysis |= counts;
            }
        }
        if (!isOpen) {
            return;
        }
        if (changes.classPath
                && test.verdict.isRed()
                && test.hasRun
                && state.tests().usesLibraries(test.step)) {
            // It may have failed for want of a class that it looks for only as it runs, such as a driver.
            test.outdate("the class path");
        }
        if (watchesAll && judgesCode(test)) {
            test.needsAnalysis = true;
            changes.changed.stream()
                    .filter(id ->
                            test.reach.ids().contains(id) || test.reach.ids().contains(Symbols.ANY_CODE))
                    .filter(id -> !isOfAnotherChapter(id, test) && !(test.hostTest instanceof UnreachedTest))
                    .forEach(test::outdate);
        }
        for (String id : test.reach.ids()) {
            boolean isChanged = changes.changed.contains(id) && !isOfAnotherChapter(id, test);
            if (isChanged && test.hostTest instanceof UnreachedTest) {
                markUnreached(test);
            } else if (isChanged && !Symbols.isVariable(id)) {
                test.outdate(id);
            } else {
                test.needsAnalysis |= isChanged || changes.touched.contains(id);
            }
        }
        for (String id : changes.declared) {
            if (Symbols.isVariable(id)
                    && test.codes().stream().anyMatch(code -> code.words.contains(Symbols.nameOf(id)))) {
                redeclared(test, Symbols.nameOf(id));
            }
        }
    }

    private static boolean judgesCode(TestEntry test) {
        return test.reach.ids().stream().anyMatch(Symbols::isCode);
    }

    /** Lessons reuse x and list, so a test that passed keeps the variable above it. A red one may be waiting for the new one. */
    private void redeclared(TestEntry test, String variable) {
        long position = state.outline().position();
        boolean isRed = test.result().isPresent() && test.verdict.isRed() && test.verdict != Status.STALE;
        if (position < test.step.position() || isRed || options.audience() == SessionOptions.Audience.PROMPT) {
            state.tests().follow(test.step, variable);
            test.needsAnalysis = true;
        }
    }

    /** Only a change above it can let its cell get further. */
    private void markUnreached(TestEntry test) {
        if (state.outline().position() < test.step.position()) {
            test.outdateWithItsCell("its cell failed on code that has since changed: run "
                    + test.info.location().sourceName() + " again, or %refresh");
        }
    }

    private boolean isOfAnotherChapter(String id, TestEntry test) {
        return state.outline().isOfAnotherChapter(id, test.step.position());
    }

    /** Compiles the tests, finds what each reaches, and gives the result of each that cannot run. Those stay due. */
    Map<TestEntry, TestResult> examine(List<TestEntry> tests) {
        compile(tests);
        Map<Set<String>, Reach> known = new HashMap<>();
        Map<TestEntry, TestResult> blocked = new HashMap<>();
        for (TestEntry test : tests) {
            int meaning = test.codes().stream().mapToInt(code -> code.meaning).sum();
            if (meaning != test.meaning) {
                test.distrust();
            }
            test.meaning = meaning;
            test.needsAnalysis = false;
            Usage usage = test.usage();
            Reach reach = known.computeIfAbsent(graph.usesOf(usage), graph::reach);
            boolean reachesOtherCode = watchesAll && !reach.ids().equals(test.reach.ids());
            test.reach = reach;
            watch(test);
            if (watchesAll && judgesCode(test)) {
                List<Object> storingCode = graph.versionOfStoringCode(reach);
                if (reachesOtherCode || !storingCode.equals(test.storingCode)) {
                    test.distrust();
                }
                test.storingCode = storingCode;
            }
            test.mayAssertOtherwise = mayAssertOtherwise(test);
            Optional<TestResult> obstacle = obstacle(test);
            obstacle.ifPresent(result -> {
                blocked.put(test, result);
                test.distrust();
            });
            if (test.code != null) {
                boolean wouldRun = obstacle.filter(result -> result.status() != Status.STALE)
                        .isEmpty();
                state.tests().update(test.step, usage, test.reach, wouldRun ? roleOf(test) : TestStep.Role.ABSENT);
            }
        }
        return blocked;
    }

    void compile(List<TestEntry> tests) {
        for (TestEntry test : tests) {
            Map<String, String> holders = state.tests().holdersFor(test.step);
            test.codes().forEach(code -> code.useHolders(holders));
        }
        compiler.compile(tests.stream().flatMap(test -> test.codes().stream()).toList());
    }

    private boolean mayAssertOtherwise(TestEntry test) {
        Predicate<Usage> asserts =
                usage -> !usage.libraries().isEmpty() || usage.state().has(StateUse.Trait.ASSERTS);
        return test.code == null || test.isJUnit() || reaches(test, asserts);
    }

    /** Whether the test reads state of the JVM that counts only once some code is known to change it, as a left-out test may. */
    boolean mayRestOnLeftOutTests(TestEntry test) {
        return options.audience() == SessionOptions.Audience.HEADLESS
                && reaches(
                        test,
                        usage -> !usage.libraries().isEmpty()
                                || usage.state().has(StateUse.Trait.USES_LOCALE)
                                || !usage.state().jvm().isEmpty());
    }

    private boolean reaches(TestEntry test, Predicate<Usage> isSought) {
        return isSought.test(test.usage())
                || test.reach.ids().stream()
                        .flatMap(id -> graph.compiled(id).stream())
                        .map(DependencyGraph.Compiled::usage)
                        .anyMatch(isSought);
    }

    private TestStep.Role roleOf(TestEntry test) {
        if (options.mode() != SessionOptions.Mode.EAGER) {
            return test.asked ? TestStep.Role.REGULAR : TestStep.Role.ABSENT;
        } else if (options.selection().test(test.info)) {
            return TestStep.Role.REGULAR;
        } else if (!test.info.tags().hidden()) {
            return TestStep.Role.LEFT_OUT;
        }
        return test.asked ? TestStep.Role.HIDDEN : TestStep.Role.ABSENT;
    }

    private void watch(TestEntry test) {
        test.codes().forEach(code -> watched.addAll(code.words));
        for (String id : test.reach.ids()) {
            watchesAll |= Symbols.isCode(id);
            watched.add(id);
            watched.add(Symbols.nameOf(id));
        }
    }

    /** Of the cells that ran in another package, its own, those above it, and those below that declare what it reaches. */
    private NavigableMap<Long, Cell> misplacedCellsOf(TestEntry test) {
        NavigableMap<Long, Cell> all = state.outline().packages().misplaced();
        if (all.isEmpty() || test.code == null) {
            return Collections.emptyNavigableMap();
        }
        NavigableMap<Long, Cell> cells = new TreeMap<>(all);
        Set<Long> declaring = test.reach.ids().stream()
                .map(id -> Outline.startOfCell(state.outline().declaredAt(id)))
                .collect(Collectors.toSet());
        cells.tailMap(test.step.position(), false).keySet().retainAll(declaring);
        return cells;
    }

    private Optional<TestResult> obstacle(TestEntry test) {
        if (test.freshness() instanceof Freshness.CellOutdated outdated) {
            return Optional.of(TestResult.notRun(test.info, Status.STALE, outdated.reason()));
        }
        NavigableMap<Long, Cell> misplaced = misplacedCellsOf(test);
        if (!misplaced.isEmpty()) {
            test.become(new Freshness.Due("", RefreshRemedy.running(misplaced)));
            return Optional.of(TestResult.notRun(
                    test.info,
                    Status.STALE,
                    CellNames.withFirstLine(misplaced.firstEntry().getValue())
                            + " ran in another package than it is in now: run it again, or %refresh"));
        }
        List<Problem> problems =
                test.codes().stream().flatMap(code -> code.problems.stream()).toList();
        List<Failure> errors = problems.stream()
                .filter(problem -> problem.missing().isEmpty())
                .map(Problem::failure)
                .toList();
        if (!errors.isEmpty()) {
            return Optional.of(
                    TestResult.error(test.info, errors.subList(0, Math.min(errors.size(), TestResult.SHOWN_FAILURES))));
        }
        if (!problems.isEmpty()) {
            String lacks = problems.stream()
                    .flatMap(problem -> graph.lacks(problem.missing()).stream())
                    .distinct()
                    .collect(joining(", "));
            return Optional.of(
                    TestResult.notRun(test.info, Status.WAITING, "needs " + lacks + Problem.adviceOnSlips(problems)));
        }
        if (test.code != null && test.code.block.form() == TestBlock.Form.DISABLED) {
            return Optional.of(TestResult.notRun(test.info, Status.SKIPPED, "disabled"));
        }
        return test.reach
                .obstacle()
                .filter(found -> test.code != null)
                .map(found -> found.status() == Status.ERROR
                        ? TestResult.error(
                                test.info, List.of(FailureKind.COMPILE.failure(found.reason(), found.location())))
                        : TestResult.notRun(test.info, found.status(), found.reason()));
    }
}
