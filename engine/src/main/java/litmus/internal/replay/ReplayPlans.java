package litmus.internal.replay;

import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import litmus.internal.compile.StateUse.Trait;
import litmus.internal.replay.ReplayPlanner.Occasion;
import litmus.internal.replay.ReplayPlanner.Wanted;
import litmus.internal.workerclient.WorkerClient;
import litmus.session.SessionOptions;

/** Makes the plans by which tests run, and takes note of what those have done. */
public final class ReplayPlans {
    /** A test with one of these is not run a second time only to bring the session up to date. */
    private static final Set<Trait> EFFECTS = EnumSet.of(
            Trait.WRITES_FILES, Trait.CALLS_OUTSIDE, Trait.UNGUARDED_EFFECTS, Trait.READS_KEYBOARD, Trait.DISPLAYS);

    private final SessionOptions.Audience audience;
    private final StepIndex steps;
    private final Outline outline;
    private final Footprints footprints;
    private final FreshRuns freshRuns;
    private final TestSteps testSteps;
    private final LiveState session;
    private final ClassPathState libraries;
    private final StepCompiler compiler;
    private final WorkerClient workerClient;
    private final UntriedSteps untried;
    private final FilesOfTests testFiles;
    private List<StepNode> reviewed = List.of();

    ReplayPlans(
            SessionOptions.Audience audience,
            StepIndex steps,
            Outline outline,
            Footprints footprints,
            FreshRuns freshRuns,
            TestSteps testSteps,
            LiveState session,
            ClassPathState libraries,
            StepCompiler compiler,
            WorkerClient workerClient,
            StepsOnEarlierCode onEarlierCode) {
        this.audience = audience;
        this.steps = steps;
        this.outline = outline;
        this.footprints = footprints;
        this.freshRuns = freshRuns;
        this.testSteps = testSteps;
        this.session = session;
        this.libraries = libraries;
        this.compiler = compiler;
        this.workerClient = workerClient;
        this.testFiles = new FilesOfTests(steps, outline, freshRuns, testSteps, session);
        this.untried =
                new UntriedSteps(steps, outline, footprints, freshRuns, onEarlierCode, testSteps::hasStatefulTests);
    }

    public FilesOfTests files() {
        return testFiles;
    }

    /**
     * Plans a run of these tests. Those that it puts in the session count as having run there.
     *
     * @param inPlace whether each sees the steps above it, rather than all plain steps and no other test
     */
    public ReplayPlan forVerdicts(List<TestStep> tests, boolean inPlace) {
        List<Wanted> wanted = place(tests, inPlace);
        BlockedTests blocked = blockedAmong(wanted, true);
        ReplayPlanner planner = tests.stream().allMatch(test -> test.mayRepeatEffects)
                ? planner(blocked, Occasion.REFRESH)
                : planner(blocked);
        withheld(tests, untriedSteps()).forEach((test, step) -> {
            if (untried.canBeTried(step)) {
                blocked.refuseBehind(test, step, planner.hindranceOf(step));
            } else {
                blocked.refuseBehindEarlierCode(test, (PlainStep) step.step);
            }
        });
        return compiled(inPlace ? planner.inPlace(wanted) : planner.atTheEnd(wanted));
    }

    /** While {@code run} gives these tests their verdicts, their set-up is replayed in a new JVM with all its effects. */
    public void allowingEffects(List<TestStep> tests, Runnable run) {
        // A step that was stopped at an effect or a time limit deserves another try.
        steps.all.values().stream()
                .filter(step -> !(step instanceof PlainStep plain && plain.isRefusedAsBroken()))
                .forEach(NotebookStep::forgetRefusal);
        tests.forEach(test -> test.mayRepeatEffects = true);
        try {
            run.run();
        } finally {
            tests.forEach(test -> test.mayRepeatEffects = false);
        }
    }

    /** Plans a run that leaves the session alone. */
    public ReplayPlan inCopy(List<TestStep> tests) {
        List<Wanted> wanted = place(tests, true);
        return compiled(planner(blockedAmong(wanted, false)).inCopy(wanted));
    }

    /** For tests that have had their first run in a copy: runs them in the session too, so that the cells below see what they change. */
    public ReplayPlan toCatchUpSession(List<TestStep> tests) {
        List<Wanted> wanted = place(
                tests.stream()
                        .filter(test -> !test.runsOnlyOnRequest
                                && test.seconds <= ReplayableSetUp.MAX_SECONDS
                                && !footprints.of(test).usesLibraries()
                                && Collections.disjoint(
                                        EFFECTS, footprints.of(test).traits()))
                        .toList(),
                true);
        return planner(blockedAmong(wanted, false)).asSetUp(wanted);
    }

    /** False if no statement can stand in a test's way. Only a notebook has cells that can be edited above those that have run. */
    public boolean mayHaveUntriedSteps() {
        return audience == SessionOptions.Audience.NOTEBOOK && untried.mayMatter();
    }

    /** Whether the {@linkplain UntriedSteps untried steps} have changed since {@link #takeWithheld} was last called. */
    public boolean hasNewUntriedSteps() {
        return !untriedSteps().equals(reviewed);
    }

    /** Replays the untried steps that stand in the way of these tests. It has no turns once none is left that can be replayed. */
    public Optional<ReplayPlan> toTryStepsBefore(List<TestStep> tests) {
        List<StepNode> all = untriedSteps();
        Function<TestStep, List<StepNode>> inTheWay = untried.inTheWay(all);
        List<StepNode> wanted = all.isEmpty()
                ? all
                : tests.stream()
                        .flatMap(test -> inTheWay.apply(test).stream())
                        .distinct()
                        .filter(untried::canBeTried)
                        .sorted(Comparator.comparingInt(node -> node.index))
                        .toList();
        return wanted.isEmpty()
                ? Optional.empty()
                : Optional.of(compiled(planner(blockedAmong(List.of(), false)).ofPlainSteps(wanted)))
                        .filter(plan -> !plan.turns().isEmpty());
    }

    /** Those of these tests that an untried step leaves without a verdict. */
    public Set<TestStep> takeWithheld(List<TestStep> tests) {
        reviewed = untriedSteps();
        return withheld(tests, reviewed).keySet();
    }

    /** For a test that was planned to run in the session, and did not run there to its end. */
    public void cutShort(TestStep test) {
        if (testSteps.isStateful(test)) {
            session.ran(test);
        }
    }

    private List<StepNode> untriedSteps() {
        return mayHaveUntriedSteps() ? untried.all() : List.of();
    }

    /** Each test with the first step that withholds its verdict. */
    private Map<TestStep, StepNode> withheld(List<TestStep> tests, List<StepNode> all) {
        List<StepNode> withholding =
                all.stream().filter(untried::withholdsVerdicts).toList();
        Function<TestStep, List<StepNode>> inTheWay = untried.inTheWay(withholding);
        Map<TestStep, StepNode> found = new HashMap<>();
        for (TestStep test : withholding.isEmpty() ? List.<TestStep>of() : tests) {
            inTheWay.apply(test).stream().findFirst().ifPresent(step -> found.put(test, step));
        }
        return found;
    }

    private List<Wanted> place(List<TestStep> tests, boolean inPlace) {
        return tests.stream()
                .map(test -> new Wanted(
                        test, testSteps.isStateful(test) ? freshRuns.place(test, !inPlace) : Optional.empty()))
                .toList();
    }

    private BlockedTests blockedAmong(List<Wanted> wanted, boolean namesRemedies) {
        boolean usesLibraries = wanted.stream()
                .anyMatch(each -> footprints.of(each.test()).usesLibraries()
                        || each.placed()
                                .filter(placed -> placed.node().ancestry.usesLibraries())
                                .isPresent());
        return new BlockedTests(
                session,
                outline,
                footprints,
                steps.files,
                testFiles,
                usesLibraries ? libraries.change() : Optional.empty(),
                namesRemedies,
                workerClient.twin().isAllowed());
    }

    private ReplayPlanner planner(BlockedTests blocked) {
        return planner(blocked, audience == SessionOptions.Audience.HEADLESS ? Occasion.HEADLESS : Occasion.USUAL);
    }

    private ReplayPlanner planner(BlockedTests blocked, Occasion occasion) {
        return new ReplayPlanner(session, outline, footprints, steps.files, libraries, blocked, occasion);
    }

    /** A worker that has been replaced lacks the classes of the plain steps. */
    private ReplayPlan compiled(ReplayPlan plan) {
        compiler.compileToRun(plan.turns().stream()
                .filter(turn -> turn.kind() == Turn.Kind.SET_UP_IN_COPY)
                .map(Turn::step)
                .filter(step -> step instanceof PlainStep plain && plain.generation != workerClient.generation())
                .map(PlainStep.class::cast)
                .toList());
        return plan;
    }
}
