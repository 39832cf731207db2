package litmus.internal.replay;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import litmus.internal.build.ProjectGraph;
import litmus.internal.compile.Compiler;
import litmus.internal.compile.StateUse;
import litmus.internal.compile.Symbols;
import litmus.internal.compile.Usage;
import litmus.internal.definition.DefinitionChanges;
import litmus.internal.definition.Definitions;
import litmus.internal.definition.DependencyGraph;
import litmus.internal.journal.ReplayRecord;
import litmus.internal.journal.TestRecord;
import litmus.internal.link.Recompilable;
import litmus.internal.session.Cell;
import litmus.internal.workerclient.WorkerClient;
import litmus.session.SessionOptions;

/** The notebook's steps, and the state that they build: in the user's session, and in a fresh run. */
public final class NotebookState {
    private final Outline outline = new Outline();
    private final StepIndex steps;

    private final Definitions definitions;
    private final ClassPathState libraries;
    private final Footprints footprints;
    private final LiveState session;
    private final FreshRuns freshRuns;
    private final StepCompiler compiler;
    private final StepRecorder recorder;
    private final WorkerClient workerClient;
    private final TestSteps tests;
    private final PlainSteps plainSteps;
    private final ReplayPlans plans;
    private final NamedResults results;
    private final OutdatedSteps outdated;
    private final OldSteps oldSteps;

    public NotebookState(
            SessionOptions options, Compiler compiler, Definitions definitions, WorkerClient workerClient) {
        this.steps = new StepIndex(options.directory());
        this.definitions = definitions;
        this.workerClient = workerClient;

        this.libraries = new ClassPathState(workerClient::classPath);
        this.footprints = new Footprints(definitions.graph(), steps, libraries, workerClient.twin()::isAllowed);
        this.session = new LiveState(steps, footprints, workerClient);
        boolean isPrompt = options.audience() == SessionOptions.Audience.PROMPT;
        this.freshRuns = new FreshRuns(
                steps,
                outline,
                footprints,
                this::updateSteps,
                view -> new FreshRun(view, steps, outline, footprints, definitions.graph(), isPrompt));
        this.compiler = new StepCompiler(compiler, definitions, workerClient, steps);
        this.outdated = new OutdatedSteps(definitions, outline, steps, footprints, this.compiler, this::changedAt);
        this.oldSteps = new OldSteps(steps, outline, footprints, freshRuns, step -> {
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
                this::noteUsageOfPlainCode);
        this.results = new NamedResults(steps, footprints, session, recorder, outdated);
        this.tests = new TestSteps(steps, outline, footprints, this.compiler, freshRuns, this::noteUsage);
        this.plainSteps = new PlainSteps(steps, footprints, outdated, tests, definitions.graph());
        this.plans = new ReplayPlans(
                options.audience(),
                steps,
                outline,
                footprints,
                freshRuns,
                tests,
                session,
                libraries,
                this.compiler,
                workerClient,
                new StepsOnEarlierCode(steps, outline, definitions.graph()));
    }

    public TestSteps tests() {
        return tests;
    }

    public PlainSteps plainSteps() {
        return plainSteps;
    }

    public ReplayPlans plans() {
        return plans;
    }

    public ClassPathState classPath() {
        return libraries;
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
        outdated.update();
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

    /** As {@link SetUpWalk}. It holds until the notebook changes. */
    public <T> Function<TestStep, T> alongSetUp(Function<StepFacts, T> ofStep, BinaryOperator<T> merge) {
        return new SetUpWalk<>(freshRuns, footprints, ofStep, merge);
    }

    public void forgetCell(String cellId) {
        outline.placeOf(cellId).ifPresent(this::clearCell);
        outline.forget(cellId);
        renumbered();
    }

    /** As {@link NamedResults#name}. */
    public void nameResult(NamedResult result, boolean isHeld) {
        results.name(result, isHeld);
    }

    /** Cells may have other numbers in a fresh run now, and so may their results. */
    private void renumbered() {
        if (results.hasAny()) {
            changedAt(0);
        }
    }

    /** Takes note of what has happened to the definitions. */
    public void absorb(DefinitionChanges changes) {
        changes.declared.stream().filter(id -> !Symbols.isVariable(id)).forEach(outline::declared);
        if (outline.running().id().isPresent()) {
            StateUse.union(changes.declared, changes.changed).forEach(this::noteVersion);
        }
        changes.declared.forEach(id -> definitions.graph().compiled(id).ifPresent(code -> noteUsage(code.usage())));
        changes.dropped.stream()
                .filter(Symbols::isVariable)
                .map(Symbols::nameOf)
                .forEach(session::forget);
        outdated.absorb(changes);
        if (changes.changed.stream().anyMatch(ProjectGraph::owns)) {
            steps.plainBetween(0, Long.MAX_VALUE)
                    .filter(step -> step.footprint == null)
                    .toList()
                    .forEach(step -> noteUsageOfPlainCode(step.usage));
        }
    }

    /** Whether what has run in the user's session may have left something in static fields of the project. */
    public boolean hasUsedStaticFieldsOfProject() {
        return session.model().hasUsedStatics(ProjectGraph::owns);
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

    /** What an export needs to give these tests the state that they last ran on. */
    public ReplayRecord record(Map<TestStep, TestRecord> records) {
        outdated.update();
        return new ReplayRecording(steps, freshRuns, footprints, outdated.obsolete).of(records);
    }

    /** For when the debugger has changed a value, so that the user's variables no longer tell what a fresh run would find. */
    public void doubtSession() {
        session.model().doubtAll();
    }

    private void updateSteps() {
        outdated.update();
    }

    private void noteVersion(String id) {
        DependencyGraph graph = definitions.graph();
        graph.textOf(id)
                .ifPresent(text -> outline.compiled(
                        id,
                        new Outline.Version(
                                Stamps.of(text),
                                graph.compiled(id).orElseThrow().usage())));
    }

    private void noteUsageOfPlainCode(Usage usage) {
        DependencyGraph graph = definitions.graph();
        noteUsage(
                usage,
                graph.project().classes().isEmpty()
                        ? Set.of()
                        : graph.reach(graph.usesOf(usage)).ids());
    }

    /** A project's file counts only once a step reaches it, as no test may ever come to its {@code main}. */
    private void noteUsage(Usage usage, Set<String> reached) {
        noteUsage(usage);
        reached.stream()
                .filter(ProjectGraph::owns)
                .map(definitions.graph().project()::usageOf)
                .forEach(this::noteUsage);
    }

    private void noteUsage(Usage usage) {
        workerClient.usedFiles().watchFor(usage);
        if (footprints.noteChangesToJvm(usage)) {
            for (NotebookStep step : steps.all.values()) {
                if (step instanceof TestStep test && !outline.isClosed(step.position)) {
                    tests.update(test, test.usage, test.reach, test.role);
                } else if (step instanceof PlainStep plain && !outline.isClosed(step.position)) {
                    outdated.outdate(plain);
                }
            }
            freshRuns.noteChange();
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
            steps.files.forgetWriters(start, Outline.endOfCell(start));
            changedAt(start);
        }
        steps.setAside.subMap(start, Outline.endOfCell(start)).clear();
        libraries.clearCell(start);
        outline.clearCell(start);
    }

    private void changedAt(long position) {
        freshRuns.changedAt(position);
    }

    /** The lambdas and anonymous classes that variables start with. */
    public Recompilable recompilableInitializers(Compiler javac, Definitions current) {
        return new RecompiledInitializers(javac, compiler, current, steps.lastDeclarations());
    }
}
