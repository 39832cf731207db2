package litmus.suite;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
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
import litmus.compile.Compiler;
import litmus.compile.Usage;
import litmus.definition.Changes;
import litmus.definition.Definitions;
import litmus.definition.Origin;
import litmus.journal.Fact;
import litmus.journal.TestRecord;
import litmus.remote.Cancellation;
import litmus.remote.Remote;
import litmus.remote.WorkerLost;
import litmus.replay.NotebookState;
import litmus.replay.Outline;
import litmus.replay.Replayer;
import litmus.replay.TestStep;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.select.Order;
import litmus.session.Cell;
import litmus.session.CellError;
import litmus.session.Event;
import litmus.session.HostTest;
import litmus.session.SessionOptions;
import litmus.session.TestPlan;
import litmus.source.Part;
import litmus.source.Source;
import litmus.source.Splitter;
import litmus.source.TestBlock;
import litmus.source.TestBlocks;
import litmus.worker.Reply;
import litmus.worker.Request;

/** The session's tests, and when each runs. */
public final class Suite {
    private final SessionOptions options;
    private final Definitions definitions;
    private final Remote remote;
    private final NotebookState state;
    private final Catalogue catalogue;
    private final TestCompiler testCompiler;
    private final Verdicts verdicts;
    private final Impact impact;
    private final Rounds rounds;
    private final Reporters reporters;
    private final Map<String, List<String>> typeLists = new HashMap<>();
    private final List<Failure> strayFailures = new ArrayList<>();
    private boolean watching = true;

    public Suite(
            SessionOptions options,
            Compiler compiler,
            Definitions definitions,
            NotebookState state,
            Remote remote,
            Cancellation cancellation,
            Consumer<Event> door) {
        this.options = options;
        this.definitions = definitions;
        this.remote = remote;
        this.testCompiler = new TestCompiler(compiler, definitions, remote);
        this.state = state;
        this.catalogue = new Catalogue(state);
        this.verdicts = new Verdicts(catalogue, state.outline(), door);
        this.impact = new Impact(definitions.graph(), testCompiler, state, options);
        Consumer<WorkerLost> tellOfLoss = lost -> door.accept(new Event.Notice(
                lost.getMessage() + " " + definitions.variables().noteLoss().orElse("")));
        Replayer replayer = new Replayer(remote, cancellation, definitions.graph());
        this.rounds = new Rounds(
                catalogue,
                impact,
                state,
                verdicts,
                cancellation,
                timeout ->
                        new Batch(new TestRequests(remote, timeout), cancellation, replayer, catalogue::of, verdicts),
                tellOfLoss);
        this.reporters = new Reporters(testCompiler, remote);
    }

    public Verdicts verdicts() {
        return verdicts;
    }

    public Reporters reporters() {
        return reporters;
    }

    public List<TestEntry> tests() {
        return List.copyOf(catalogue.all());
    }

    /** The tests as they stand, for the journal. */
    public Fact.Closed record() {
        List<TestRecord> records = new ArrayList<>();
        Map<TestStep, TestRecord> stateful = new LinkedHashMap<>();
        for (TestEntry test : catalogue.all()) {
            records.add(test.toRecord(catalogue.isClosed(test)));
            if (state.isStateful(test.step)) {
                stateful.put(test.step, records.get(records.size() - 1));
            }
        }
        return new Fact.Closed(records, state.record(stateful));
    }

    /** The earlier tests that are part of this one's set-up, in order. */
    public List<TestInfo> testsBefore(TestInfo info) {
        for (TestEntry test : catalogue.all()) {
            if (!test.asked && (!test.info.tags().hidden() || test.info.equals(info))) {
                test.asked = true;
                test.doubted = true;
            }
        }
        impact.examine(catalogue.all().stream().filter(test -> test.doubted).toList());
        return catalogue.named(info.name()).stream()
                .filter(test -> test.info.equals(info))
                .flatMap(test -> state.setUpOf(test.step).stream())
                .filter(TestStep.class::isInstance)
                .map(step -> catalogue.of(step).info)
                .toList();
    }

    /** The cells that stale tests have named, by their positions. */
    public NavigableMap<Long, Cell> cellsToRefresh() {
        NavigableMap<Long, Cell> cells = new TreeMap<>();
        for (TestEntry test : catalogue.all()) {
            if (test.result().filter(result -> result.status() == Status.STALE).isPresent()) {
                cells.putAll(
                        test.outdated.isEmpty()
                                ? test.cellsToRefresh
                                : Map.of(Outline.startOfCell(test.step.position()), test.step.cell()));
            }
        }
        return cells;
    }

    public List<TestResult> results() {
        takeLateFailures();
        return catalogue.withResults().stream()
                .map(test -> test.result().orElseThrow())
                .toList();
    }

    /** Starts a run of a cell, whose tests replace those of its last run. */
    public Group begin(Origin origin) {
        forgetCell(origin.cellId());
        return new Group(origin, definitions.journal());
    }

    public void forgetCell(Optional<String> cellId) {
        catalogue.removeCell(cellId);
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
                before == null || before.equals(list.get().types()) ? List.<TestEntry>of() : catalogue.allToMark()) {
            if (test.code != null
                    && !test.code.block.type().isEmpty()
                    && test.code.words.contains(list.get().name())) {
                test.outdated = "the list " + list.get().name() + " has changed: run "
                        + test.info.location().sourceName() + " again";
                test.doubted = true;
            }
        }
        return List.of();
    }

    public void add(TestBlock block, Group group) {
        want(catalogue.add(block, group));
    }

    public void add(HostTest test, Group group) {
        want(catalogue.add(test, group));
    }

    /** Gives a test that its cell failed before reaching a red row. {@code words} are those of the cell. */
    public void addUnreached(TestInfo test, CellError error, Set<String> words, Group group) {
        Set<String> ids = words.stream()
                .flatMap(word -> definitions.graph().idsNamed(word).stream())
                .collect(toSet());
        group.tests.stream()
                .filter(declared -> declared.info.equals(test))
                .toList()
                .forEach(declared -> {
                    catalogue.remove(declared);
                    group.tests.remove(declared);
                });
        add(new UnreachedTest(test, error, Usage.ofAnyUse(ids)), group);
    }

    /** Removes the tests of this name, and says whether there were any. */
    public boolean drop(String name) {
        List<TestEntry> named = catalogue.named(name);
        named.forEach(catalogue::remove);
        return !named.isEmpty();
    }

    /** The paths of the tests that the JUnit Platform finds in a class. Empty if the class cannot be loaded yet. */
    public Optional<List<String>> discover(Part type) {
        String call =
                "litmus.worker.CellValue.setText(litmus.platform.JUnitTests.discover(" + type.name() + ".class));";
        Part body = Splitter.body(new Source(call, type.location())).orElseThrow();
        TestCode code = new TestCode(TestBlock.of(
                TestBlock.Form.CASE, new TestInfo(type.name(), Tags.NONE, type.location()), body, body.tokens()));
        testCompiler.compile(List.of(code));
        Request.Entry entry = code.entry;
        if (entry == null
                || definitions.graph().reach(code.usage.uses()).obstacle().isPresent()) {
            return Optional.empty();
        }
        return Optional.ofNullable(remote.call(id -> new Request.Run(id, List.of(entry)))
                        .value()
                        .get("text/plain"))
                .map(text -> text.lines().toList());
    }

    /** Removes the tests of a class that is being declared again. */
    public void dropJUnitClass(String name) {
        tests().stream()
                .filter(test -> test.isJUnit() && catalogue.isInRunningChapter(test))
                .filter(test -> requireNonNull(test.code).block.part().name().equals(name))
                .forEach(catalogue::remove);
    }

    public void watch(boolean on) {
        watching = on || options.audience() == SessionOptions.Audience.HEADLESS;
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
    public void runNew(Group group) {
        settle(test -> test.group.equals(group) && test.result().isEmpty());
    }

    /** Runs all that the cell's changes affect, and then the cell's tear-down. */
    public void end(Group group) {
        settleAll();
        endOwn(group);
    }

    /** Runs only the cell's own tests and its tear-down, as more cells are about to follow. */
    public void endOwn(Group group) {
        runNew(group);
        group.growing = false;
        rounds.tearDown(group, options.testTimeout());
        takeLateFailures();
    }

    /** The checks that failed in threads of no test since the last call. */
    public List<Failure> takeStrayFailures() {
        List<Failure> taken = List.copyOf(strayFailures);
        strayFailures.clear();
        return taken;
    }

    /** Waits for the threads that tests have left at work, and gives what has failed for no test. */
    public Optional<TestResult> awaitThreads() {
        if (catalogue.all().stream().anyMatch(test -> test.hasRun)) {
            try {
                remote.call(Request.AwaitLeftovers::new)
                        .fault()
                        .filter(fault -> fault.cause() == Reply.Cause.CHECK)
                        .ifPresent(fault -> strayFailures.add(fault.failure()));
            } catch (WorkerLost lost) {
                strayFailures.add(Failure.of("crash", String.valueOf(lost.getMessage()), Location.UNKNOWN));
            }
        }
        takeLateFailures();
        return takeStrayFailures().stream()
                .findFirst()
                .map(failure -> TestResult.error(
                        new TestInfo("a thread outside the tests", Tags.NONE, failure.location()), List.of(failure)));
    }

    public List<TestResult> run(TestPlan plan) {
        absorbChanges();
        IdentityHashMap<TestInfo, TestEntry> selected = new IdentityHashMap<>();
        List<TestInfo> infos = new ArrayList<>();
        for (TestEntry test : catalogue.allToMark()) {
            if (plan.selection().test(test.info)) {
                selected.put(test.info, test);
                infos.add(test.info);
            }
        }
        List<TestEntry> tests = plan.order().apply(infos).stream()
                .map(info -> requireNonNull(selected.get(info)))
                .toList();
        List<TestEntry> open =
                tests.stream().filter(test -> !catalogue.isClosed(test)).toList();
        for (TestEntry test : open) {
            catalogue.giveOrder(test);
            verdicts.askFor(test);
            test.asked = true;
            test.dirty = true;
            test.interrupted = false;
            test.wanted = options.mode() == SessionOptions.Mode.EAGER;
        }
        boolean isAsDeclared = !(plan.order() instanceof Order order && !order.isSource())
                && tests.stream().map(TestEntry::info).toList().equals(infos);
        Rounds.Schedule schedule = plan.parallel()
                ? Rounds.Schedule.PARALLEL
                : isAsDeclared ? Rounds.Schedule.IN_PLACE : Rounds.Schedule.AS_GIVEN;
        rounds.run(open, schedule, plan.timeout().orElse(options.testTimeout()), test -> true);
        if (options.mode() == SessionOptions.Mode.DEFERRED && schedule != Rounds.Schedule.IN_PLACE) {
            open.forEach(this::nameLaterCells);
        }
        takeLateFailures();
        return tests.stream().flatMap(test -> test.result().stream()).toList();
    }

    private void want(TestEntry test) {
        test.wanted = options.mode() == SessionOptions.Mode.EAGER
                && options.selection().test(test.info);
    }

    /** Takes note of what has happened to the definitions. Plain code must not run before this has been called. */
    public void absorbChanges() {
        Changes changes = definitions.takeChanges();
        state.absorb(changes);
        if (impact.mayAffectTests(changes)) {
            catalogue.allToMark().forEach(test -> impact.mark(test, changes));
        }
    }

    /** For when a chapter has been joined to the next, whose definitions its tests then run on. */
    public void reopen() {
        catalogue.allToMark().stream().filter(test -> test.code != null).forEach(test -> test.outdate("its chapter"));
    }

    private void settleAll() {
        absorbChanges();
        if (options.mode() == SessionOptions.Mode.EAGER) {
            rounds.review();
        }
        settle(test -> true);
    }

    private void settle(Predicate<TestEntry> among) {
        absorbChanges();
        List<TestEntry> due = catalogue.due().stream().filter(among).toList();
        due.forEach(catalogue::giveOrder);
        rounds.run(due, Rounds.Schedule.IN_PLACE, options.testTimeout(), this::runsUnasked);
    }

    private boolean runsUnasked(TestEntry test) {
        if (test.result().isEmpty()) {
            return true;
        }
        boolean once = test.hasRun && (test.code == null || test.info.tags().has("!once"));
        if (once || !watching) {
            String cause = test.cause.isEmpty() ? "what it uses" : test.cause;
            String remedy =
                    once ? "run " + test.info.location().sourceName() + " or %tests" : "run %watch on or %tests";
            verdicts.setIfNew(test, TestResult.notRun(test.info, Status.STALE, cause + " has changed: " + remedy));
            if (!once) {
                verdicts.excuse(test);
            }
        }
        return watching && !once;
    }

    private void takeLateFailures() {
        for (Reply.LateFailure late : remote.takeLateFailures()) {
            if (!verdicts.addLate(late)) {
                strayFailures.add(late.failure());
            }
        }
    }

    private void nameLaterCells(TestEntry test) {
        TestResult result = test.result().orElseThrow();
        List<String> later = definitions.graph().changesAfter(test.group.origin.serial(), test.reach.ids());
        if (result.status().isRed() && result.reason().isEmpty() && !later.isEmpty()) {
            verdicts.set(test, result.withVerdict(result.status(), String.join(" ", later)));
        }
    }
}
