package litmus.internal.suite;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import litmus.internal.coverage.CoverageRecorder;
import litmus.internal.journal.TestRecord;
import litmus.internal.replay.Outline;
import litmus.internal.replay.ReplayPlan;
import litmus.internal.replay.Replayer;
import litmus.internal.replay.Turn;
import litmus.internal.run.ProbeHits;
import litmus.internal.worker.Reply;
import litmus.result.Row;
import litmus.result.Status;
import litmus.result.TestResult;
import litmus.session.Event;
import org.jspecify.annotations.Nullable;

/** Takes the results of a cell's runs: keeps them with their tests, marks what changed, and reports progress. */
public final class ResultTracker implements PlanRunner.Listener {
    private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long PROGRESS_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final TestRegistry registry;
    private final Outline outline;
    private final Consumer<Event> frontend;
    private final CoverageRecorder coverage;
    /** Each test that the running cell gave a result, and its verdict before that. */
    private final Map<TestEntry, Before> before = new LinkedHashMap<>();

    private final Map<Integer, TestEntry> byRequest = new HashMap<>();
    private final Map<TestEntry, Integer> lastRequest = new WeakHashMap<>();
    private final Set<TestEntry> excused = new HashSet<>();
    private final Set<TestEntry> unfinished = new LinkedHashSet<>();
    private final Set<TestEntry> askedFor = new HashSet<>();
    private String tableId = "";
    private int total;
    private long nextProgress;
    private boolean showedProgress;

    private record Before(boolean passed, Status verdict) {}

    ResultTracker(TestRegistry registry, Outline outline, Consumer<Event> frontend, CoverageRecorder coverage) {
        this.coverage = coverage;
        this.outline = outline;
        this.registry = registry;
        this.frontend = frontend;
    }

    /** Progress belongs to this table from now on. */
    public void beginTable(String id) {
        tableId = id;
        showedProgress = false;
        askedFor.clear();
    }

    public boolean showedProgress() {
        return showedProgress;
    }

    /** The tests that got a result since the last call, each with what that did to it. */
    public Map<TestEntry, Row.Change> take() {
        Map<TestEntry, Row.Change> changes = new LinkedHashMap<>();
        before.forEach((test, was) -> {
            if (registry.all().contains(test)) {
                changes.put(test, change(test, was));
            }
        });
        startAfresh();
        return changes;
    }

    /** Forgets which tests got a result, as when they have been shown. */
    public void startAfresh() {
        before.clear();
        excused.clear();
    }

    /** Whether the running cell ran this test on request, and so decides itself how to show it. */
    public boolean wasAskedFor(TestEntry test) {
        return askedFor.contains(test);
    }

    void askFor(TestEntry test) {
        askedFor.add(test);
    }

    void set(TestEntry test, TestResult result) {
        before.putIfAbsent(test, new Before(test.hasPassed(), test.verdict));
        registry.giveOrder(test);
        if (test.result()
                .filter(last -> ResultComparison.readAlike(last, result))
                .isEmpty()) {
            registry.noteChange(test);
        }
        test.setResult(result);
    }

    /** For a test that did not run: a result that only repeats the last one is no news. */
    void setIfNew(TestEntry test, TestResult result) {
        if (!test.result().equals(Optional.of(result))) {
            set(test, result);
        }
    }

    /** The user asked for this staleness, so it breaks nothing. */
    void excuse(TestEntry test) {
        excused.add(test);
    }

    void beginBatch(List<TestEntry> tests) {
        unfinished.clear();
        unfinished.addAll(tests);
        total = tests.size();
        nextProgress = System.nanoTime() + QUIET_NANOS;
    }

    /** For a test of this batch that cannot run. It stays due, and runs as soon as it can. */
    void blocked(TestEntry test, ReplayPlan.Blocked blocked) {
        unfinished.remove(test);
        test.become(new Freshness.Due(test.cause(), blocked.remedy()));
        setIfNew(test, TestResult.notRun(test.info, blocked.status(), blocked.reason()));
    }

    /** For a test whose result turns out not to hold, so that the batch has another round for it. */
    void withdraw(TestEntry test, String cause) {
        Optional.ofNullable(before.get(test)).ifPresent(was -> test.verdict = was.verdict());
        test.outdate(cause);
        unfinished.add(test);
    }

    List<TestEntry> unfinished() {
        return List.copyOf(unfinished);
    }

    /** Adds a failure to the test that ran under this request, and says whether there is one. */
    boolean addLate(Reply.LateFailure late) {
        TestEntry test = byRequest.get(late.id());
        if (test != null && registry.all().contains(test)) {
            set(test, test.result().orElseThrow().plus(late.failure()));
        }
        return late.id() != 0;
    }

    /** Lets go of the tests that have been replaced, once there are enough of them to pay for the search. */
    void forgetRemoved() {
        if (byRequest.size() > 2 * registry.all().size()) {
            byRequest.values().retainAll(registry.all());
        }
    }

    @Override
    public void starting(TestEntry test) {
        coverage.begin(test, false);
        long position =
                test.result().isEmpty() ? test.step.position() : Math.max(test.step.position(), outline.position());
        test.runs.add(new TestRecord.Run(test.group.journal.now(), position, test.usage()));
    }

    @Override
    public void finished(TestEntry test, TestResult result, int requestId) {
        set(test, test.mayAssertOtherwise ? result : result.notingIfUnchecked());
        unfinished.remove(test);
        test.become(result.status() == Status.STALE ? new Freshness.Interrupted() : new Freshness.Current());
        test.hasRun = true;
        test.step.ran(result.seconds());

        if (requestId != 0) {
            byRequest.remove(lastRequest.put(test, requestId));
            byRequest.put(requestId, test);
        }
    }

    @Override
    public TestResult resultOf(TestEntry test) {
        return test.result().orElseThrow();
    }

    @Override
    public boolean replay(Turn turn, Replayer replayer) {
        return replayer.take(turn);
    }

    /** A test that was being judged can only have been disturbed by a thread of its set-up. */
    @Override
    public void refused(Turn turn, String why) {
        if (turn.isJudged()) {
            TestEntry test = registry.of(turn.step());
            finished(
                    test,
                    TestResult.notRun(
                            test.info,
                            Status.STALE,
                            "its set-up was not repeated, as that starts a thread which " + why
                                    + ". Run its cells again"),
                    0);
        } else {
            turn.step().refuse(turn.stamp(), why);
        }
    }

    @Override
    public void probed(@Nullable TestEntry test, Optional<ProbeHits> hits) {
        hits.ifPresent(passed -> coverage.add(test, passed, false));
    }

    @Override
    public void waitingFor(TestEntry test) {
        if (System.nanoTime() - nextProgress > 0) {
            nextProgress = System.nanoTime() + PROGRESS_NANOS;
            showedProgress = true;
            frontend.accept(new Event.Progress(tableId, total - unfinished.size(), total, test.info.name()));
        }
    }

    @Override
    public void hookPrinted(String output) {
        frontend.accept(new Event.Output(false, output));
    }

    private Row.Change change(TestEntry test, Before was) {
        Status now = test.result().orElseThrow().status();
        if (now == Status.PASSED) {
            return was.verdict().isRed() && was.verdict() != Status.STALE ? Row.Change.FIXED : Row.Change.NONE;
        }
        boolean hadPassed =
                now == Status.STALE ? was.passed() && !excused.contains(test) : was.verdict() == Status.PASSED;
        return now.isRed() && hadPassed ? Row.Change.BROKEN : Row.Change.NONE;
    }
}
