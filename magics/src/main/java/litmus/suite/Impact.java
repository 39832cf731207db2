package litmus.suite;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import litmus.compile.Symbols;
import litmus.compile.Usage;
import litmus.definition.Changes;
import litmus.definition.Graph;
import litmus.definition.Origin;
import litmus.definition.Reach;
import litmus.result.Failure;
import litmus.result.Status;
import litmus.result.TestResult;
import litmus.source.Problem;
import litmus.source.TestBlock;

/** Works out which tests a change to the definitions affects, and whether a test can give a true verdict now. */
final class Impact {
    private final Graph graph;
    private final TestCompiler compiler;
    private final boolean hasCells;
    /** Every word and id that a test has ever rested on. */
    private final Set<String> watched = new HashSet<>();

    Impact(Graph graph, TestCompiler compiler, boolean hasCells) {
        this.graph = graph;
        this.compiler = compiler;
        this.hasCells = hasCells;
    }

    /** False for a definition that is new to every test, so that it costs the same however many there are. */
    boolean mayAffectTests(Changes changes) {
        return changes.concern(watched);
    }

    /** Marks a test as dirty or doubted, and its code as in need of compiling. */
    void mark(TestEntry test, Changes changes) {
        Set<String> spared = new HashSet<>();
        for (String id : test.reach.ids()) {
            Origin declaredBy = changes.redeclared.get(id);
            Origin seen = test.sawVariables.get(id);
            // Lessons reuse x and list: another cell's variable of the same name is not the one that the test passed
            // on.
            boolean unrelated = hasCells
                    && declaredBy != null
                    && test.hasPassed()
                    && (seen == null || !seen.isSameCell(declaredBy));
            if (unrelated) {
                test.detached.add(id);
                spared.add(Symbols.nameOf(id));
            } else if (declaredBy != null || (changes.changed.contains(id) && !test.detached.contains(id))) {
                test.cause = test.dirty && test.cause.compareTo(id) < 0 && !test.cause.isEmpty() ? test.cause : id;
                test.dirty = true;
                test.interrupted = false;
            } else if (changes.touched.contains(id)) {
                test.doubted = true;
            }
        }
        for (TestCode code : test.codes()) {
            Set<String> relinked = changes.relinked.isEmpty() ? Set.of() : code.among(changes.relinked);
            if (changes.affectsEveryName() || !relinked.isEmpty()) {
                code.generation = -1;
                test.interrupted &= relinked.isEmpty();
                test.doubted |= test.detached.isEmpty() || !spared.containsAll(relinked);
            }
        }
    }

    /** Compiles the tests, finds what each reaches, and gives the result of each that cannot run. */
    Map<TestEntry, TestResult> examine(List<TestEntry> tests) {
        compiler.compile(tests.stream()
                .filter(test -> test.dirty || test.detached.isEmpty())
                .flatMap(test -> test.codes().stream())
                .toList());
        Map<List<Set<String>>, Reach> known = new HashMap<>();
        Map<TestEntry, TestResult> blocked = new HashMap<>();
        for (TestEntry test : tests) {
            int meaning = test.codes().stream().mapToInt(code -> code.meaning).sum();
            test.dirty |= meaning != test.meaning;
            test.meaning = meaning;
            test.doubted = false;
            Usage usage = test.usage();
            // What a test sets itself, it does not need to find set.
            Set<String> ignored = new HashSet<>(usage.assigns());
            ignored.addAll(test.dirty ? Set.of() : test.detached);
            test.reach =
                    known.computeIfAbsent(List.of(usage.uses(), ignored), key -> graph.reach(usage.uses(), ignored));
            watch(test);
            obstacle(test).ifPresent(result -> blocked.put(test, result));
        }
        return blocked;
    }

    private void watch(TestEntry test) {
        test.codes().forEach(code -> watched.addAll(code.words));
        for (String id : test.reach.ids()) {
            watched.add(id);
            watched.add(Symbols.nameOf(id));
        }
    }

    private Optional<TestResult> obstacle(TestEntry test) {
        if (!test.outdated.isEmpty()) {
            return Optional.of(TestResult.notRun(test.info, Status.STALE, test.outdated));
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
            return Optional.of(TestResult.notRun(test.info, Status.WAITING, "needs " + lacks));
        }
        if (test.code != null && test.code.block.form() == TestBlock.Form.DISABLED) {
            return Optional.of(TestResult.notRun(test.info, Status.SKIPPED, "disabled"));
        }
        return test.reach
                .obstacle()
                .map(found -> found.status() == Status.ERROR
                        ? TestResult.error(
                                test.info, List.of(Failure.of("CompileError", found.reason(), found.location())))
                        : TestResult.notRun(test.info, found.status(), found.reason()));
    }
}
