package litmus.internal.suite;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import litmus.internal.compile.Compiler;
import litmus.internal.compile.Usage;
import litmus.internal.coverage.CoverageRecorder;
import litmus.internal.definition.CellRunId;
import litmus.internal.definition.DefinitionChanges;
import litmus.internal.definition.Definitions;
import litmus.internal.journal.JournalEntry;
import litmus.internal.journal.TestRecord;
import litmus.internal.replay.NotebookState;
import litmus.internal.replay.Relocation;
import litmus.internal.replay.Replayer;
import litmus.internal.replay.TestStep;
import litmus.internal.result.FailureKind;
import litmus.internal.select.Order;
import litmus.internal.session.Cell;
import litmus.internal.session.HostTest;
import litmus.internal.session.TestPlan;
import litmus.internal.source.Part;
import litmus.internal.source.Problem;
import litmus.internal.source.TestBlock;
import litmus.internal.source.TestBlocks;
import litmus.internal.workerclient.Cancellation;
import litmus.internal.workerclient.WorkerClient;
import litmus.internal.workerclient.WorkerLost;
import litmus.result.Status;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;
import litmus.session.Event;
import litmus.session.SessionOptions;

/** The session's tests, and when each runs. */
public final class TestSuite {
    private final SessionOptions options;
    private final Definitions definitions;
    private final WorkerClient workerClient;
    private final NotebookState state;
    private final TestRegistry registry;
    private final TestCompiler testCompiler;
    private final ResultTracker verdicts;
    private final ChangeImpact impact;
    private final TestScheduler scheduler;
    private final CellReporters reporters;
    private final Map<String, List<String>> typeLists = new HashMap<>();
    private final LateFailures lateFailures;
    private final FileTests fileTests;
    private final CellSideRun.Parts sideRunParts;
    private boolean watching = true;
    private boolean wantsPassedChecks;

    public TestSuite(
            SessionOptions options,
            Compiler compiler,
            Definitions definitions,
            NotebookState state,
            WorkerClient workerClient,
            Cancellation cancellation,
            Consumer<Event> frontend,
            CoverageRecorder coverage) {
        this.options = options;
        this.definitions = definitions;
        this.workerClient = workerClient;
        this.testCompiler = new TestCompiler(compiler, definitions, workerClient);
        this.state = state;
        this.registry = new TestRegistry(state);
        this.verdicts = new ResultTracker(registry, state.outline(), frontend, coverage);
        this.impact = new ChangeImpact(definitions.graph(), testCompiler, state, options);
        Consumer<WorkerLost> onLoss = lost -> {
            registry.all().forEach(test -> test.group.inSession = new CellTests.HookRun());
            frontend.accept(new Event.Notice(definitions.variables().explain(lost)));
        };
        Replayer replayer = new Replayer(workerClient, cancellation, definitions.graph());
        this.scheduler = new TestScheduler(
                registry,
                impact,
                state,
                verdicts,
                cancellation,
                timeout -> new PlanRunner(
                        new TestRequests(workerClient, timeout, wantsPassedChecks),
                        cancellation,
                        replayer,
                        registry::of,
                        verdicts),
                onLoss);
        this.sideRunParts = new CellSideRun.Parts(
                registry,
                impact,
                state,
                new TestRequests(workerClient, options.testTimeout(), false),
                cancellation,
                replayer,
                onLoss,
                coverage);
        this.lateFailures = new LateFailures(
                new SessionChecks(registry, definitions, state), verdicts, workerClient, options.testTimeout());
        this.fileTests = new FileTests(registry, state, this::want);
        this.reporters = new CellReporters(testCompiler, workerClient);
    }

    public ResultTracker verdicts() {
        return verdicts;
    }

    public LateFailures lateFailures() {
        return lateFailures;
    }

    public FileTests fileTests() {
        return fileTests;
    }

    public CellReporters reporters() {
        return reporters;
    }

    /** In the notebook's order. */
    public List<TestEntry> tests() {
        return registry.inNotebookOrder();
    }

    public List<TestEntry> testsOf(String cellId) {
        return registry.ofCell(cellId);
    }

    public List<TestEntry> testsNamed(String name) {
        return registry.named(name);
    }

    /** Whether a {@code %scope} has put its verdict out of the reach of later cells. */
    public boolean isClosed(TestEntry test) {
        return registry.isClosed(test);
    }

    public boolean holds(TestEntry test) {
        return registry.all().contains(test);
    }

    /** The tests that have gone, or whose rows read differently, since the last call. */
    public List<TestEntry> takeChanged() {
        return registry.takeChanged();
    }

    public void remove(TestEntry test) {
        registry.remove(test);
    }

    public void follow(Relocation relocation) {
        registry.all().forEach(test -> test.follow(relocation));
    }

    /** The tests as they stand, for the journal. */
    public JournalEntry.Closed record() {
        List<TestRecord> records = new ArrayList<>();
        Map<TestStep, TestRecord> stateful = new LinkedHashMap<>();
        for (TestEntry test : registry.all()) {
            records.add(test.toRecord(registry.isClosed(test)));
            if (state.isStateful(test.step)) {
                stateful.put(test.step, records.get(records.size() - 1));
            }
        }
        return new JournalEntry.Closed(records, state.record(stateful));
    }

    /** The earlier tests that are part of this one's set-up, in order. */
    public List<TestInfo> testsBefore(TestInfo info) {
        for (TestEntry test : registry.all()) {
            if (!test.asked && (!test.info.tags().hidden() || test.info.equals(info))) {
                test.asked = true;
                test.needsAnalysis = true;
            }
        }
        impact.examine(
                registry.all().stream().filter(test -> test.needsAnalysis).toList());
        return registry.named(info.name()).stream()
                .filter(test -> test.info.equals(info))
                .flatMap(test -> state.setUpOf(test.step).stream())
                .filter(TestStep.class::isInstance)
                .map(step -> registry.of(step).info)
                .toList();
    }

    /** The cells that stale tests have named, by their positions. */
    public NavigableMap<Long, Cell> cellsToRefresh() {
        NavigableMap<Long, Cell> cells = new TreeMap<>();
        for (TestEntry test : registry.all()) {
            if (test.result().filter(result -> result.status() == Status.STALE).isPresent()) {
                cells.putAll(test.cellsToRefresh());
            }
        }
        return cells;
    }

    public List<TestResult> results() {
        lateFailures.collect();
        return registry.withResults().stream()
                .map(test -> test.result().orElseThrow())
                .toList();
    }

    /** Starts a run of a cell, whose tests replace those of its last run. */
    public CellTests begin(CellRunId origin) {
        forgetCell(origin.cellId());
        return new CellTests(origin, definitions.journal());
    }

    public void forgetCell(Optional<String> cellId) {
        registry.removeCell(cellId);
        fileTests.forgetCell(cellId);
        verdicts.forgetRemoved();
    }

    /** The blocks that a test part declares. A {@code TYPE_LIST} has none, and is noted. */
    public List<TestBlock> read(Part part, Tags cellTags) {
        Optional<TestBlocks.TypeList> list = TestBlocks.typeList(part);
        if (list.isEmpty()) {
            return TestBlocks.read(part, cellTags, typeLists);
        }
        List<String> before = typeLists.put(list.get().name(), list.get().types());
        for (TestEntry test :
                before == null || before.equals(list.get().types()) ? List.<TestEntry>of() : registry.allToMark()) {
            if (test.code != null
                    && !test.code.block.type().isEmpty()
                    && test.code.words.contains(list.get().name())) {
                test.outdateWithItsCell("the list " + list.get().name() + " has changed: run "
                        + test.info.location().sourceName() + " again");
            }
        }
        return List.of();
    }

    /** Compiles the tests of a part without declaring them. */
    public List<Problem> problemsOf(Part part) {
        List<TestCode> codes = read(part, Tags.NONE).stream().map(TestCode::new).toList();
        testCompiler.compile(codes);
        return codes.stream().flatMap(code -> code.problems.stream()).toList();
    }

    public void add(TestBlock block, CellTests group) {
        want(registry.add(block, group));
    }

    public void add(HostTest test, CellTests group) {
        want(registry.add(test, group));
    }

    /** Gives a test that its cell failed before reaching a red row. {@code words} are those of the cell. */
    public void addUnreached(TestInfo test, CellError error, Set<String> words, CellTests group) {
        Set<String> ids = words.stream()
                .flatMap(word -> definitions.graph().idsNamed(word).stream())
                .collect(toSet());
        group.tests.stream()
                .filter(declared -> declared.info.equals(test))
                .toList()
                .forEach(declared -> {
                    registry.remove(declared);
                    group.tests.remove(declared);
                });
        add(new UnreachedTest(test, error, Usage.ofAnyUse(ids)), group);
    }

    /** Removes the tests of this name, and says whether there were any. */
    public boolean drop(String name) {
        List<TestEntry> named = registry.named(name);
        named.forEach(test -> definitions.journal().add(new JournalEntry.TestDropped(test.toRecord(false))));
        named.forEach(registry::remove);
        return !named.isEmpty();
    }

    /** As {@link JUnitDiscovery#testsIn}. */
    public Optional<List<String>> discover(Part type) {
        return new JUnitDiscovery(testCompiler, definitions, workerClient).testsIn(type);
    }

    /** Removes the tests of a class that is being declared again. */
    public void dropJUnitClass(String name) {
        tests().stream()
                .filter(test -> test.isJUnit() && registry.isInRunningChapter(test))
                .filter(test -> requireNonNull(test.code).block.part().name().equals(name))
                .forEach(registry::remove);
    }

    public void watch(boolean on) {
        watching = on || options.audience() == SessionOptions.Audience.HEADLESS;
    }

    /** Whether runs note {@link TestEntry#passedChecks}, which takes time. */
    public void wantPassedChecks(boolean wanted) {
        wantsPassedChecks = wanted;
    }

    public boolean isWatching() {
        return watching;
    }

    /** Brings every test up to date, and then keeps its verdict from what later chapters do. */
    public void closeScope() {
        settleAll();
        if (options.mode() == SessionOptions.Mode.DEFERRED) {
            // Later chapters may reuse their names, so they cannot wait for the end.
            run(TestPlan.of(options.selection()));
        }
        state.addScope();
    }

    /** Runs the running cell's tests that have not run yet. */
    public void runNew(CellTests group) {
        settle(test -> test.group.equals(group) && test.result().isEmpty());
    }

    /** Runs all that the cell's changes affect, and then the cell's tear-down. */
    public void end(CellTests group) {
        settleAll();
        endOwn(group);
    }

    /** Makes due the tests that have timed out under step probes, and those that rest on them. False if there are none. */
    public boolean outdateSlowedTests() {
        Set<TestStep> slowed = registry.all().stream()
                .filter(test -> test.isInterrupted()
                        && test.result().filter(FailureKind.TIMEOUT::occursIn).isPresent())
                // One that was asked for may have had a limit of its own.
                .filter(test -> !verdicts.wasAskedFor(test))
                .map(TestEntry::step)
                .collect(toSet());
        if (!slowed.isEmpty()) {
            for (TestEntry test : registry.allToMark()) {
                if (slowed.contains(test.step) || !Collections.disjoint(slowed, state.setUpOf(test.step))) {
                    test.become(new Freshness.Due("the speed of its code"));
                }
            }
        }
        return !slowed.isEmpty();
    }

    /** Runs only the cell's own tests and its tear-down, as more cells are about to follow. */
    public void endOwn(CellTests group) {
        runNew(group);
        group.growing = false;
        scheduler.tearDown(group, options.testTimeout());
        lateFailures.collect();
    }

    public List<TestResult> run(TestPlan plan) {
        absorbChanges();
        IdentityHashMap<TestInfo, TestEntry> selected = new IdentityHashMap<>();
        List<TestInfo> infos = new ArrayList<>();
        registry.allToMark();
        for (TestEntry test : tests()) {
            if (plan.selection().test(test.info)) {
                selected.put(test.info, test);
                infos.add(test.info);
            }
        }
        List<TestEntry> tests = plan.order().apply(infos).stream()
                .map(info -> requireNonNull(selected.get(info)))
                .toList();
        List<TestEntry> open =
                tests.stream().filter(test -> !registry.isClosed(test)).toList();
        for (TestEntry test : open) {
            registry.giveOrder(test);
            verdicts.askFor(test);
            test.asked = true;
            test.distrust();
            test.resume();
            test.wanted = options.mode() == SessionOptions.Mode.EAGER;
        }
        boolean isAsDeclared = !(plan.order() instanceof Order order && !order.isSource())
                && tests.stream().map(TestEntry::info).toList().equals(infos);
        TestScheduler.Schedule schedule = plan.parallel()
                ? TestScheduler.Schedule.PARALLEL
                : isAsDeclared ? TestScheduler.Schedule.IN_PLACE : TestScheduler.Schedule.AS_GIVEN;
        scheduler.run(open, schedule, plan.timeout().orElse(options.testTimeout()), test -> true);
        if (options.mode() == SessionOptions.Mode.DEFERRED && schedule != TestScheduler.Schedule.IN_PLACE) {
            open.forEach(this::nameLaterCells);
        }
        lateFailures.collect();
        return tests.stream().flatMap(test -> test.result().stream()).toList();
    }

    /** For a side run of the selected tests, other than a project's own. */
    public CellSideRun sideRun(Predicate<TestInfo> selection, WorkerClient worker) {
        absorbChanges();
        List<TestEntry> selected = tests().stream()
                .filter(test -> !test.followsFiles() && selection.test(test.info))
                .toList();
        if (options.mode() == SessionOptions.Mode.DEFERRED) {
            // Here a test has no place among the steps until it is asked for.
            selected.stream().filter(test -> !test.asked).forEach(test -> {
                registry.giveOrder(test);
                test.asked = true;
            });
        }
        return new CellSideRun(sideRunParts.in(worker), selected);
    }

    private void want(TestEntry test) {
        test.wanted = options.mode() == SessionOptions.Mode.EAGER
                && options.selection().test(test.info);
    }

    /** Takes note of what has happened to the definitions. Plain code must not run before this has been called. */
    public void absorbChanges() {
        DefinitionChanges changes = definitions.takeChanges();
        state.absorb(changes);
        if (state.outline().packages().review()) {
            registry.allToMark().forEach(test -> test.needsAnalysis = true);
        }
        if (impact.mayAffectTests(changes)) {
            registry.allToMark().forEach(test -> impact.mark(test, changes));
        }
    }

    /** For when a chapter has been joined to the next, whose definitions its tests then run on. */
    public void reopen() {
        registry.allToMark().stream().filter(test -> test.code != null).forEach(test -> test.outdate("its chapter"));
    }

    /** Makes due the tests that the changes so far affect, and runs none. */
    public void review() {
        absorbChanges();
        if (options.mode() == SessionOptions.Mode.EAGER) {
            scheduler.review();
        }
    }

    /** Runs all that the changes so far affect. */
    public void settleAll() {
        review();
        settle(test -> true);
    }

    /** Runs those of these tests that are due. */
    public void settle(Predicate<TestEntry> among) {
        absorbChanges();
        List<TestEntry> due = registry.due().stream().filter(among).toList();
        due.forEach(registry::giveOrder);
        scheduler.run(due, TestScheduler.Schedule.IN_PLACE, options.testTimeout(), this::runsUnasked);
    }

    private boolean runsUnasked(TestEntry test) {
        if (test.result().isEmpty()) {
            return true;
        }
        boolean once = test.hasRun
                && ((test.code == null && !test.followsFiles())
                        || test.info.tags().has("!once"));
        if (once || !watching) {

            String remedy =
                    once ? "run " + test.info.location().sourceName() + " or %tests" : "run %watch on or %tests";
            verdicts.setIfNew(
                    test, TestResult.notRun(test.info, Status.STALE, test.cause() + " has changed: " + remedy));
            if (!once) {
                verdicts.excuse(test);
            }
        }
        return watching && !once;
    }

    private void nameLaterCells(TestEntry test) {
        TestResult result = test.result().orElseThrow();
        List<String> later = definitions.graph().changesAfter(test.group.origin.serial(), test.reach.ids());
        if (result.status().isRed() && result.reason().isEmpty() && !later.isEmpty()) {
            verdicts.set(test, result.withVerdict(result.status(), String.join(" ", later)));
        }
    }
}
