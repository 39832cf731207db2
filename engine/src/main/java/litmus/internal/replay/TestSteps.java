package litmus.internal.replay;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import litmus.internal.compile.Usage;
import litmus.internal.definition.Reach;

/** The steps that are tests, and what each rests on. */
public final class TestSteps {
    private final Set<TestStep> statefulTests = new LinkedHashSet<>();
    private final StepIndex steps;
    private final Outline outline;
    private final Footprints footprints;
    private final StepCompiler compiler;
    private final FreshRuns runs;
    private final BiConsumer<Usage, Set<String>> onUsage;

    TestSteps(
            StepIndex steps,
            Outline outline,
            Footprints footprints,
            StepCompiler compiler,
            FreshRuns runs,
            BiConsumer<Usage, Set<String>> onUsage) {
        this.steps = steps;
        this.outline = outline;
        this.footprints = footprints;
        this.compiler = compiler;
        this.runs = runs;
        this.onUsage = onUsage;
    }

    /**
     * Adds a test where the running cell has got to.
     *
     * @param replaced a test of the same name that a cell without an id has made way for. The new one takes its place,
     *     unless plain code has changed something since.
     */
    public TestStep add(String text, Set<String> words, boolean runsOnlyOnRequest, Optional<TestStep> replaced) {
        long position = replaced.map(NotebookStep::position)
                .filter(old -> !steps.all.containsKey(old)
                        && steps.plainBetween(old, Long.MAX_VALUE).noneMatch(step -> step.changedState))
                .orElseGet(outline::next);
        TestStep test = new TestStep(position, outline.running(), text, words, runsOnlyOnRequest);
        steps.add(test);
        return test;
    }

    /** Has the test's own text mean the variable that the running cell has declared. */
    public void follow(TestStep test, String variable) {
        test.follow(variable, outline.position());
        runs.changedAt(test.position);
    }

    public void remove(TestStep test) {
        steps.remove(test);
        if (statefulTests.remove(test)) {
            steps.files.forgetWriters(test.position, test.position + 1);
            runs.changedAt(test.position);
        }
    }

    /** Takes note of what a test reaches now, and of whether a fresh run would run it. */
    public void update(TestStep test, Usage usage, Reach reach, TestStep.Role role) {
        onUsage.accept(usage, reach.ids());
        List<Object> before = Arrays.asList(test.role, test.footprint);
        test.usage = usage;
        test.reach = reach;
        test.role = role;
        test.footprint = null;
        boolean isStateful = footprints.of(test).touches().isStateful();
        boolean matters = isStateful
                ? statefulTests.add(test) || !before.equals(List.of(role, footprints.of(test)))
                : statefulTests.remove(test);
        if (matters) {
            runs.changedAt(test.position);
        }
    }

    /** For each variable that had another type at this test than it has today, the class that holds it. */
    public Map<String, String> holdersFor(TestStep test) {
        return compiler.holdersFor(test);
    }

    public boolean usesLibraries(TestStep test) {
        return footprints.of(test).usesLibraries();
    }

    /** Whether the test or its set-up does. */
    public boolean usesFiles(TestStep test) {
        return runs.place(test, false)
                .map(FreshRuns.Placed::node)
                .filter(node -> node.touches.usesFiles() || node.ancestry.setUpReadsFiles())
                .isPresent();
    }

    public boolean isStateful(TestStep test) {
        return statefulTests.contains(test);
    }

    public boolean hasStatefulTests() {
        return !statefulTests.isEmpty();
    }

    /** The tests whose {@link #basisOf basis} may have changed since the last call. */
    public List<TestStep> takeTestsToReview() {
        List<TestStep> tests = runs.takeChanged() ? List.copyOf(statefulTests) : List.of();

        return tests;
    }

    /** A number that changes whenever the state that the test would find in a fresh run may have. */
    public long basisOf(TestStep test) {
        return runs.place(test, false)
                .map(placed -> placed.node().stamp
                        + placed.node().libraryStamp
                        + placed.node().ancestry.obstacle().hashCode()
                        + (placed.node().ancestry.outdatedWriters().isEmpty() ? 0 : 1)
                        + (steps.files.hasLeftoverFor(placed.node()) ? 2 : 0))
                .orElse(0L);
    }

    /** The steps that the test rests on in a fresh run, in order. */
    public List<NotebookStep> setUpOf(TestStep test) {
        return setUpOf(test, node -> StepNode.withAncestors(List.of(node), input -> true));
    }

    /** As {@link #setUpOf}, with the steps that may have left something for the test in a library or a file. */
    public List<NotebookStep> widestSetUpOf(TestStep test) {
        return setUpOf(test, WidestSetUp::of);
    }

    private List<NotebookStep> setUpOf(TestStep test, Function<StepNode, List<StepNode>> search) {
        return runs.place(test, false).stream()
                .flatMap(placed -> search.apply(placed.node()).stream())
                .map(node -> node.step)
                .filter(step -> !step.equals(test))
                .toList();
    }

    Set<TestStep> stateful() {
        return Collections.unmodifiableSet(statefulTests);
    }
}
