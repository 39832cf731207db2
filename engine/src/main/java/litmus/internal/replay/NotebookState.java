package litmus.internal.replay;

import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import litmus.internal.build.ProjectGraph;
import litmus.internal.compile.Compiler;
import litmus.internal.compile.Mutability;
import litmus.internal.compile.Symbols;
import litmus.internal.compile.Usage;
import litmus.internal.definition.DefinitionChanges;
import litmus.internal.definition.Definitions;
import litmus.internal.definition.Reach;
import litmus.internal.journal.ReplayRecord;
import litmus.internal.journal.TestRecord;
import litmus.internal.link.Recompilable;
import litmus.internal.session.Cell;
import litmus.internal.source.Part;
import litmus.internal.workerclient.WorkerClient;
import litmus.session.SessionOptions;

/** The notebook's steps, and the state that they build: in the user's session, and in a fresh run. */
public final class NotebookState {
    private final Outline outline = new Outline();
    private final StepIndex steps;
    private final Set<TestStep> statefulTests = new LinkedHashSet<>();
    private final Definitions definitions;
    private final ClassPathState libraries;
    private final Footprints footprints;
    private final LiveState session;
    private final FreshRuns freshRuns;
    private final StepCompiler compiler;
    private final StepRecorder recorder;
    private final boolean isHeadless;
    private final WorkerClient workerClient;
    private final OutdatedSteps outdated;
    private final OldSteps oldSteps;

    private boolean hasChanged;
    private boolean hasResults;

    public NotebookState(
            SessionOptions options, Compiler compiler, Definitions definitions, WorkerClient workerClient) {
        this.steps = new StepIndex(options.directory());
        this.definitions = definitions;
        this.workerClient = workerClient;
        this.isHeadless = options.audience() == SessionOptions.Audience.HEADLESS;
        this.libraries = new ClassPathState(workerClient::classPath);
        this.footprints = new Footprints(definitions.graph(), steps, libraries);
        this.session = new LiveState(steps, footprints, workerClient);
        boolean isPrompt = options.audience() == SessionOptions.Audience.PROMPT;
        this.freshRuns = new FreshRuns(
                steps,
                outline,
                footprints,
                view -> new FreshRun(view, steps, outline, footprints, definitions.graph(), isPrompt));
        this.compiler = new StepCompiler(compiler, definitions, workerClient, steps);
        this.outdated = new OutdatedSteps(definitions, outline, steps, footprints, this.compiler, this::changedAt);
        this.oldSteps = new OldSteps(steps, outline, footprints, this::freshRuns, step -> {
            outdated.remove(step);
            changedAt(step.position);
        });
        this.recorder = new StepRecorder(
                definitions,
                workerClient,
                outline,
                steps,
                session,
                this::changedAt,
                outdated::outdate,
                this::noteUsage);
    }

    public Outline outline() {
        return outline;
    }

    public StepRecorder recorder() {
        return recorder;
    }

    public OldSteps oldSteps() {
        return oldSteps;
    }

    /** As {@link StepCompiler#wrappers}. */
    public Stream<String> wrappers() {
        return compiler.wrappers();
    }

    /** The position at which this cell starts. */
    public long placeOf(Cell cell) {
        return outline.placeOf(cell);
    }

    /** Starts a run of the cell at this position, whose steps replace those of its last run. */
    public void beginCell(long start, Cell cell) {
        clearCell(start);
        outline.moveTo(start, cell);
    }

    /** Goes back to a cell that has had others run on its behalf. */
    public void resume(long position, Cell cell) {
        outline.moveTo(position, cell);
    }

    public void moveToEnd() {
        outline.moveToEnd();
    }

    /** Ends a chapter where the running cell has got to. Its steps keep the footprints that they have now. */
    public void addScope() {
        freshRuns();
        outline.addScope();
        changedAt(outline.position());
    }

    /** As {@link Outline#arrange}, and moves the steps with their cells. */
    public Optional<Relocation> arrange(List<String> cellIds) {
        Optional<Relocation> moved = outline.arrange(cellIds);
        renumbered();
        moved.ifPresent(relocation -> {
            steps.follow(relocation);
            libraries.follow(relocation);
            changedAt(0);
        });
        return moved;
    }

    /** For when cells that have run have changed places, so that a name may mean another of its declarations. */
    public void reordered() {
        steps.redeclared().forEach(name -> definitions.touch(Symbols.variable(name)));
    }

    /** The cells that declare a variable, by the positions of their declarations. */
    public NavigableMap<Long, Cell> declarationsOf(String variable) {
        NavigableMap<Long, Cell> cells = new TreeMap<>();
        steps.declarationsOf(variable).forEach((at, step) -> cells.put(at, step.cell));
        return cells;
    }

    /** As {@link SetUpWalk}. It holds until the notebook changes. */
    public <T> Function<TestStep, T> alongSetUp(Function<StepFacts, T> ofStep, BinaryOperator<T> merge) {
        return new SetUpWalk<>(freshRuns(), footprints, ofStep, merge);
    }

    public void forgetCell(String cellId) {
        outline.placeOf(cellId).ifPresent(this::clearCell);
        outline.forget(cellId);
        renumbered();
    }

    /**
     * Puts a declaration in the place of the expression that gave a result.
     *
     * @param isHeld false if its cell has run again since or been deleted, so that a fresh run has no such step
     */
    public void nameResult(NamedResult result, boolean isHeld) {
        PlainStep shown = isHeld && steps.all.get(result.position()) instanceof PlainStep plain ? plain : null;
        // The value is one of today's state only if the expression would find now what it found then.
        boolean isCurrent = shown == null
                ? isHeld && result.usage().uses().isEmpty()
                : !shown.changedState && session.model().peek(shown, footprints.of(shown)).stamp == shown.liveStamp;
        PlainStep step = recorder.stepFor(result);
        if (shown != null) {
            outdated.remove(shown);
        }
        if (isHeld) {
            hasResults = true;
            steps.add(step);
            outdated.outdate(step);
            outdated.update();
        }
        if (!isCurrent) {
            // Another step has another stamp, which no fresh run matches.
            step = recorder.stepFor(result);
            step.usage = step.usage.plus(Usage.ofAnyUse(
                    result.variable().mutability() == Mutability.CHANGEABLE
                            ? result.usage().uses()
                            : Set.of()));
        }
        step.liveStamp = session.ran(step).stamp;
    }

    /** Cells may have other numbers in a fresh run now, and so may their results. */
    private void renumbered() {
        if (hasResults) {
            changedAt(0);
        }
    }

    /**
     * Adds a test where the running cell has got to.
     *
     * @param replaced a test of the same name that a cell without an id has made way for. The new one takes its place,
     *     unless plain code has changed something since.
     */
    public TestStep addTest(String text, Set<String> words, boolean runsOnlyOnRequest, Optional<TestStep> replaced) {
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
        changedAt(test.position);
    }

    public void remove(TestStep test) {
        steps.remove(test);
        if (statefulTests.remove(test)) {
            changedAt(test.position);
        }
    }

    /** Takes note of what a test reaches now, and of whether a fresh run would run it. */
    public void update(TestStep test, Usage usage, Reach reach, TestStep.Role role) {
        noteUsage(usage);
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
            changedAt(test.position);
        }
    }

    /** Takes note of what has happened to the definitions. */
    public void absorb(DefinitionChanges changes) {
        changes.declared.stream().filter(id -> !Symbols.isVariable(id)).forEach(outline::declared);
        changes.declared.forEach(id -> definitions.graph().compiled(id).ifPresent(code -> noteUsage(code.usage())));
        changes.dropped.stream()
                .filter(Symbols::isVariable)
                .map(Symbols::nameOf)
                .forEach(session::forget);
        outdated.absorb(changes);
    }

    /** Whether what has run in the user's session may have left something in static fields of the project. */
    public boolean hasUsedStaticFieldsOfProject() {
        return session.model().hasUsedStatics(ProjectGraph::owns);
    }

    /** Whether plain code that is no test's set-up, and so is never replayed, reaches any of these ids. */
    public boolean hasPlainCodeOutsideTestsOn(Set<String> ids) {
        freshRuns();
        Set<NotebookStep> reaching = steps.plainBetween(0, Long.MAX_VALUE)
                .filter(step -> !Collections.disjoint(footprints.of(step).ids(), ids))
                .collect(toSet());
        for (TestStep test : reaching.isEmpty() ? Set.<TestStep>of() : statefulTests) {
            if (test.hasRun) {
                setUpOf(test).forEach(reaching::remove);
            }
        }
        return !reaching.isEmpty();
    }

    /** For when the user's session has moved to a new class loader, without the values of these variables. */
    public void classesRenewed(List<String> lostVariables) {
        lostVariables.forEach(session::forget);
        session.model().forgetOwnStatics();
    }

    /** For the jars and folders that the running cell puts on the class path. */
    public void addedToClassPath(List<Path> entries) {
        libraries.addedBy(Outline.startOfCell(outline.position()), entries);
    }

    /** The entries of the class path that a cell added, and that no cell names any longer. */
    public Set<Path> withdrawnFromClassPath() {
        return libraries.withdrawn();
    }

    /** Takes note of the files that the tests of a plan may have written. */
    public void ran(ReplayPlan plan) {
        // Backwards, as the first to be noted gets the blame for a change.
        for (int at = plan.fileWriters().size() - 1; at >= 0; at--) {
            StepNode test = plan.fileWriters().get(at);
            steps.files.written(test.fileNames, test.step.position, test.step.cell, true);
        }
    }

    /** For each variable that had another type at this test than it has today, the class that holds it. */
    public Map<String, String> holdersFor(TestStep test) {
        return compiler.holdersFor(test);
    }

    public boolean isStateful(TestStep test) {
        return statefulTests.contains(test);
    }

    public boolean hasPlainCode() {
        return steps.all.values().stream().anyMatch(PlainStep.class::isInstance);
    }

    /** The statements and the declarations of variables. */
    public Stream<Part> plainCode() {
        return steps.plainBetween(0, Long.MAX_VALUE).map(step -> step.passage.read());
    }

    public boolean hasStatefulTests() {
        return !statefulTests.isEmpty();
    }

    /** The tests whose {@link #basisOf basis} may have changed since the last call. */
    public List<TestStep> takeTestsToReview() {
        List<TestStep> tests = hasChanged ? List.copyOf(statefulTests) : List.of();
        hasChanged = false;
        return tests;
    }

    /** A number that changes whenever the state that the test would find in a fresh run may have. */
    public long basisOf(TestStep test) {
        return freshRuns()
                .place(test, false)
                .map(placed -> placed.node().stamp
                        + placed.node().ancestry.obstacle().hashCode()
                        + (placed.node().ancestry.outdatedWriters().isEmpty() ? 0 : 1))
                .orElse(0L);
    }

    /** The steps that the test rests on in a fresh run, in order. */
    public List<NotebookStep> setUpOf(TestStep test) {
        return freshRuns().place(test, false).stream()
                .flatMap(placed -> StepNode.withAncestors(List.of(placed.node()), input -> true).stream())
                .map(node -> node.step)
                .filter(step -> !step.equals(test))
                .toList();
    }

    /** The definitions that the plain code which declares or may change a variable uses. */
    public Set<String> usesBehind(String variableId) {
        String name = Symbols.nameOf(variableId);
        return steps.plainBetween(0, Long.MAX_VALUE)
                .filter(step -> (step.declares != null && step.declares.name().equals(name))
                        || step.usage.state().writes().contains(variableId))
                .flatMap(step -> definitions.graph().usesOf(step.usage).stream())
                .collect(toSet());
    }

    /**
     * Plans a run of these tests. Those that it puts in the session count as having run there.
     *
     * @param inPlace whether each sees the steps above it, rather than all plain steps and no other test
     */
    public ReplayPlan plan(List<TestStep> tests, boolean inPlace) {
        return plan(tests, inPlace, inPlace ? ReplayPlanner::inPlace : ReplayPlanner::atTheEnd);
    }

    /** Plans a run that leaves the session alone. */
    public ReplayPlan planInCopy(List<TestStep> tests) {
        return plan(tests, true, ReplayPlanner::inCopy);
    }

    private ReplayPlan plan(
            List<TestStep> tests,
            boolean inPlace,
            BiFunction<ReplayPlanner, List<ReplayPlanner.Wanted>, ReplayPlan> way) {
        List<ReplayPlanner.Wanted> wanted = tests.stream()
                .map(test -> new ReplayPlanner.Wanted(
                        test, isStateful(test) ? freshRuns().place(test, !inPlace) : Optional.empty()))
                .toList();
        boolean usesLibraries = wanted.stream()
                .anyMatch(each -> footprints.of(each.test()).usesLibraries()
                        || each.placed()
                                .filter(placed -> placed.node().ancestry.usesLibraries())
                                .isPresent());
        ReplayPlanner planner = new ReplayPlanner(
                session,
                outline,
                footprints,
                steps.files,
                usesLibraries ? libraries.change() : Optional.empty(),
                isHeadless);
        ReplayPlan plan = way.apply(planner, wanted);
        // A worker that has been replaced lacks their classes.
        compiler.compileToRun(plan.turns().stream()
                .filter(turn -> turn.kind() == Turn.Kind.SET_UP_IN_COPY)
                .map(Turn::step)
                .filter(step -> step instanceof PlainStep plain && plain.generation != workerClient.generation())
                .map(PlainStep.class::cast)
                .toList());
        return plan;
    }

    /** What an export needs to give these tests the state that they last ran on.  */
    public ReplayRecord record(Map<TestStep, TestRecord> tests) {
        return new ReplayRecording(steps, freshRuns(), footprints, outdated.obsolete).of(tests);
    }

    /** For a test that was planned to run in the session, and did not run there to its end. */
    public void cutShort(TestStep test) {
        if (isStateful(test)) {
            session.ran(test);
        }
    }

    /** For when the debugger has changed a value, so that the user's variables no longer tell what a fresh run would find. */
    public void doubtSession() {
        session.model().doubtAll();
    }

    /** With every step up to date. */
    private FreshRuns freshRuns() {
        outdated.update();
        return freshRuns;
    }

    private void noteUsage(Usage usage) {
        if (footprints.noteLocaleUse(usage)) {
            for (NotebookStep step : steps.all.values()) {
                if (step instanceof TestStep test && !outline.isClosed(step.position)) {
                    update(test, test.usage, test.reach, test.role);
                } else if (step instanceof PlainStep plain && !outline.isClosed(step.position)) {
                    outdated.outdate(plain);
                }
            }
            hasChanged = true;
        }
    }

    private void clearCell(long start) {
        for (PlainStep step :
                steps.plainBetween(start, Outline.endOfCell(start)).toList()) {
            outdated.remove(step);
            if (step.declares != null) {
                definitions.touch(Symbols.variable(step.declares.name()));
                steps.declarationsOf(step.declares.name()).keySet().stream()
                        .findFirst()
                        .ifPresent(this::changedAt);
            }
            changedAt(step.position);
        }
        Map<Long, Long> writers = steps.fileWriters.subMap(start, Outline.endOfCell(start));
        if (!writers.isEmpty()) {
            writers.clear();
            steps.files.clearCell(start);
            changedAt(start);
        }
        libraries.clearCell(start);
        outline.clearCell(start);
    }

    private void changedAt(long position) {
        hasChanged |= freshRuns.changedAt(position);
    }

    /** The lambdas and anonymous classes that variables start with. */
    public Recompilable recompilableInitializers(Compiler javac, Definitions current) {
        return new RecompiledInitializers(javac, compiler, current, steps.lastDeclarations());
    }
}
