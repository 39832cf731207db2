package litmus.suite;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import litmus.compile.Compiler;
import litmus.definition.Changes;
import litmus.definition.Definitions;
import litmus.definition.Origin;
import litmus.journal.TestRecord;
import litmus.remote.Cancellation;
import litmus.remote.Remote;
import litmus.remote.WorkerLost;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.Event;
import litmus.session.HostTest;
import litmus.session.SessionOptions;
import litmus.session.TestPlan;
import litmus.source.Part;
import litmus.source.TestBlock;
import litmus.source.TestBlocks;
import litmus.worker.Reply;
import litmus.worker.Request;

/** The session's tests, and when each runs. */
public final class Suite {
    private final SessionOptions options;
    private final Definitions definitions;
    private final Remote remote;
    private final Catalogue catalogue = new Catalogue();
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
            Remote remote,
            Cancellation cancellation,
            Consumer<Event> door) {
        this.options = options;
        this.definitions = definitions;
        this.remote = remote;
        TestCompiler testCompiler = new TestCompiler(compiler, definitions, remote);
        this.verdicts = new Verdicts(catalogue, door);
        this.impact =
                new Impact(definitions.graph(), testCompiler, options.audience() != SessionOptions.Audience.PROMPT);
        Consumer<WorkerLost> tellOfLoss = lost -> door.accept(new Event.Notice(
                lost.getMessage() + " " + definitions.variables().noteLoss().orElse("")));
        this.rounds = new Rounds(catalogue, impact, verdicts, remote, cancellation, tellOfLoss);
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

    public List<TestRecord> records() {
        return Stream.concat(
                        catalogue.all().stream().map(test -> test.log.describe(test)),
                        catalogue.removed.records().stream())
                .toList();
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

    /** Removes the tests of this name, and says whether there were any. */
    public boolean drop(String name) {
        List<TestEntry> named = catalogue.named(name);
        named.forEach(catalogue::remove);
        return !named.isEmpty();
    }

    /** Removes the tests of a class that is being declared again. */
    public void dropJUnitClass(String name) {
        tests().stream()
                .filter(test -> test.isJUnit() && !test.frozen)
                .filter(test -> requireNonNull(test.code).block.part().name().equals(name))
                .forEach(catalogue::remove);
    }

    public void watch(boolean on) {
        watching = on || options.audience() == SessionOptions.Audience.HEADLESS;
    }

    public boolean isWatching() {
        return watching;
    }

    /** Brings every test up to date, and then keeps its verdict for good. */
    public void closeScope() {
        settle(test -> true);
        if (options.mode() == SessionOptions.Mode.DEFERRED) {
            // Later chapters may reuse their names, so they cannot wait for the end.
            run(TestPlan.of(options.selection()));
        }
        catalogue.all().forEach(test -> test.frozen = true);
    }

    /** Runs the running cell's tests that have not run yet. */
    public void runNew(Group group) {
        settle(test -> test.group.equals(group) && test.result().isEmpty());
    }

    /** Runs all that the cell's changes affect, and then the cell's tear-down. */
    public void end(Group group) {
        settle(test -> true);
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
        List<TestEntry> open = tests.stream().filter(test -> !test.frozen).toList();
        for (TestEntry test : open) {
            catalogue.giveOrder(test);
            verdicts.askFor(test);
            test.dirty = true;
            test.interrupted = false;
            test.wanted = options.mode() == SessionOptions.Mode.EAGER;
        }
        rounds.run(open, plan.parallel(), plan.timeout().orElse(options.testTimeout()), test -> true);
        if (options.mode() == SessionOptions.Mode.DEFERRED) {
            open.forEach(this::nameLaterCells);
        }
        takeLateFailures();
        return tests.stream().flatMap(test -> test.result().stream()).toList();
    }

    private void want(TestEntry test) {
        test.wanted = options.mode() == SessionOptions.Mode.EAGER
                && options.selection().test(test.info);
    }

    private void absorbChanges() {
        Changes changes = definitions.takeChanges();
        if (impact.mayAffectTests(changes)) {
            catalogue.allToMark().stream().filter(test -> !test.frozen).forEach(test -> impact.mark(test, changes));
        }
    }

    private void settle(Predicate<TestEntry> among) {
        absorbChanges();
        List<TestEntry> due = catalogue.due().stream().filter(among).toList();
        due.forEach(catalogue::giveOrder);
        rounds.run(due, false, options.testTimeout(), this::runsUnasked);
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
