package litmus.internal.suite;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import litmus.internal.compile.Compiler;
import litmus.internal.coverage.CoverageRecorder;
import litmus.internal.definition.DefinitionChanges;
import litmus.internal.definition.Definitions;
import litmus.internal.journal.JournalEntry;
import litmus.internal.journal.TestRecord;
import litmus.internal.replay.NotebookState;
import litmus.internal.replay.Relocation;
import litmus.internal.replay.Replayer;
import litmus.internal.replay.TestStep;
import litmus.internal.result.FailureKind;
import litmus.internal.session.Cell;
import litmus.internal.session.TestPlan;
import litmus.internal.workerclient.Cancellation;
import litmus.internal.workerclient.WorkerClient;
import litmus.internal.workerclient.WorkerLost;
import litmus.result.Status;
import litmus.result.TestResult;
import litmus.session.Event;
import litmus.session.SessionOptions;

/** The session's tests, and when each runs. */
public final class TestSuite {
    private final SessionOptions options;
    private final Definitions definitions;

    private final NotebookState state;
    private final TestRegistry registry;

    private final ResultTracker verdicts;
    private final ChangeImpact impact;
    private final TestScheduler scheduler;
    private final CellReporters reporters;

    private final LateFailures lateFailures;

    private final TestDeclarer declarer;
    private final RequestedRuns requestedRuns;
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

        TestCompiler testCompiler = new TestCompiler(compiler, definitions, workerClient);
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
                workerClient,
                (worker, timeout) -> new PlanRunner(
                        new TestRequests(worker, timeout, wantsPassedChecks),
                        cancellation,
                        replayer.in(worker),
                        registry::of,
                        verdicts),
                twin -> lateFailures().awaitThreadsIn(twin),
                onLoss);
        CellSideRun.Parts sideRunParts = new CellSideRun.Parts(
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
        this.declarer = new TestDeclarer(options, definitions, workerClient, registry, testCompiler, verdicts, state);
        this.requestedRuns =
                new RequestedRuns(options, definitions, scheduler, lateFailures, sideRunParts, this::absorbChanges);
        this.reporters = new CellReporters(testCompiler, workerClient);
    }

    public ResultTracker verdicts() {
        return verdicts;
    }

    public LateFailures lateFailures() {
        return lateFailures;
    }

    public TestDeclarer declarer() {
        return declarer;
    }

    public RequestedRuns onRequest() {
        return requestedRuns;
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
            if (state.tests().isStateful(test.step)) {
                stateful.put(test.step, records.get(records.size() - 1));
            }
        }
        return new JournalEntry.Closed(records, state.record(stateful));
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

    /** The stale tests that need their libraries loaded afresh, and whose set-up Litmus would not replay unasked. */
    public List<TestEntry> awaitingRefresh() {
        return registry.all().stream()
                .filter(test -> test.awaitsNewJvm() && !registry.isClosed(test))
                .toList();
    }

    /** Runs those of such tests that are still there in a new JVM, after set-up that has all its effects. */
    public void refreshInNewJvm(List<TestEntry> awaiting) {
        absorbChanges();
        List<TestEntry> tests = awaiting.stream().filter(this::holds).toList();
        if (!tests.isEmpty()) {
            state.plans()
                    .allowingEffects(
                            tests.stream().map(TestEntry::step).toList(),
                            () -> scheduler.run(
                                    tests, TestScheduler.Schedule.IN_PLACE, options.testTimeout(), test -> true));
        }
    }

    public List<TestResult> results() {
        lateFailures.collect();
        return registry.withResults().stream()
                .map(test -> test.result().orElseThrow())
                .toList();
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
            requestedRuns.run(TestPlan.of(options.selection()));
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
                if (slowed.contains(test.step)
                        || !Collections.disjoint(slowed, state.tests().setUpOf(test.step))) {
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
        absorbChanges();
        if (watching && options.mode() == SessionOptions.Mode.EAGER) {
            scheduler.tryNewSteps(options.testTimeout());
        }
        review();
        settle(test -> true);
    }

    /** As {@link #settleAll}, for the tests above a position that use files. */
    public void settleFileUsersAbove(long position) {
        review();
        settle(test -> test.step.position() < position && state.tests().usesFiles(test.step));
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
}
