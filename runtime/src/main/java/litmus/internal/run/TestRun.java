package litmus.internal.run;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import litmus.internal.result.FailureKind;
import litmus.internal.run.Captures.Capture;
import litmus.internal.step.Steps;
import litmus.internal.stop.ControlSignal;
import litmus.internal.value.Traces;
import litmus.result.Failure;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import org.jspecify.annotations.Nullable;

/** One test while it runs, to which its checks and blocks report. Any of its threads may do so. */
public final class TestRun {
    private final TestInfo test;
    private final TestsOwnCells ownCells;
    private final Consumer<Failure> lateFailures;
    private final TestStreams streams = new TestStreams();
    private final TestClock clock = new TestClock();
    private final TestPath path;
    private final TestTally tally;
    private final AtomicLong passed = new AtomicLong();
    private boolean aborted;
    private boolean muted;
    private volatile boolean finished;
    private volatile boolean hasReportedFailure;
    private @Nullable Unwinding unwinding;
    private volatile @Nullable RunningProperty property;
    /** Null unless their places are wanted. */
    @Nullable
    PassedChecks passedChecks;

    /** Where an exception was before it left the sections and captures around it. */
    private record Unwinding(Throwable thrown, SectionNode section, List<Capture> captures) {}

    TestRun(TestInfo test, TestsOwnCells ownCells, Consumer<Failure> lateFailures) {
        this.test = test;
        this.ownCells = ownCells;
        this.lateFailures = lateFailures;
        this.path = new TestPath(test.location());
        this.tally = new TestTally(test);
    }

    public TestInfo test() {
        return test;
    }

    public TestStreams streams() {
        return streams;
    }

    public TestClock clock() {
        return clock;
    }

    /** Counts a block, such as a compile check, as passed. */
    public void pass() {
        pass("");
    }

    /** Counts a check with this text as passed. */
    public void pass(String text) {
        passed.incrementAndGet();
        PassedChecks wanted = passedChecks;
        if (wanted != null) {
            wanted.add(text);
        }
    }

    /** Records a failed check. Past the number that a result keeps it is only counted, and never built. */
    public void fail(Supplier<Failure> failure) {
        if (!onlyMarksCase()) {
            record(Status.FAILED, failure, null);
        }
    }

    /** Records an exception that nothing caught, and ends the test. */
    public void failWith(Throwable thrown) {
        if (!(thrown instanceof ControlSignal && (isAborted() || property != null)) && !onlyMarksCase()) {
            Optional<String> assumption = ThrownFailures.unmetAssumption(thrown);
            if (assumption.isPresent() && ownCells.containInnermostUserFrame(thrown.getStackTrace())) {
                skip(assumption.get());
            } else {
                record(
                        thrown instanceof AssertionError ? Status.FAILED : Status.ERROR,
                        () -> ThrownFailures.failure(thrown),
                        thrown);
            }
            synchronized (this) {
                if (thrown instanceof Misuse) {
                    tally.ignoreTags();
                }
                aborted = true;
            }
        }
    }

    /** Records an error that no tag or skip excuses, such as a time-out, and ends the test. */
    public synchronized void failHard(Failure failure) {
        tally.withdrawSkip();
        tally.ignoreTags();
        aborted = true;
        record(Status.ERROR, () -> failure, null);
    }

    /** Records that a handout's stub was reached, so that a test which expects an exception does not pass on it. */
    public synchronized void failUnwritten(Failure failure) {
        tally.ignoreTags();
        record(Status.FAILED, () -> failure, null);
        mute();
    }

    TestsOwnCells ownCells() {
        return ownCells;
    }

    /** Ends the test as an error unless the caller is in the test's own cell. */
    public void requireCallFromOwnCell(String construct) {
        if (!ownCells.containInnermostUserFrame(new Throwable().getStackTrace())) {
            String message =
                    construct + " works only in the test's own cell. The code under test cannot excuse itself.";
            failHard(FailureKind.USAGE.failure(message, Traces.caller()));
            throw abort();
        }
    }

    /**
     * Merges in the checks, failures and output of a test that ran elsewhere, under these sections. If that test was
     * skipped, this one is not.
     */
    public synchronized void adopt(TestResult other, List<String> sections) {
        if (muted) {
            return;
        }
        SectionNode place = path.root();
        for (String name : sections) {
            place = place.child(0, name);
        }
        place.adopt(other.sections());
        place.mark(other.status());
        tally.adopt(other, sections);
        passed.addAndGet(other.checks().passed());
        byte[] output = other.output().getBytes(StandardCharsets.UTF_8);
        streams.write(true, output, 0, output.length);
    }

    public synchronized void skip(String reason) {
        if (!tally.isSkipping()) {
            tally.skip(reason);
            path.section().mark(Status.SKIPPED);
        }
    }

    /** Ends the test after this pass, and returns the signal to throw to end the pass too. */
    public synchronized ControlSignal abort() {
        RunningProperty cases = property;
        aborted |= cases == null || !cases.isSearching() || tally.isSkipping();
        return new ControlSignal("the test has ended");
    }

    public synchronized void hint(String hint) {
        tally.hint(hint);
    }

    public synchronized boolean enterSection(String name) {
        requireNoProperty("A section cannot stand inside FOR_ALL. Put the FOR_ALL inside the section.");
        return path.enterSection(name);
    }

    public synchronized void leaveSection(boolean reachedEnd) {
        path.leaveSection(reachedEnd);
    }

    public <T> T generate(String label, Iterable<T> values) {
        requireNoProperty("GENERATE cannot stand inside FOR_ALL. Put it above, or use DRAW(Gen.oneOf(…)).");
        T value;
        synchronized (this) {
            value = path.choose(values);
        }
        Capture capture = Capture.of(label, value);
        synchronized (this) {
            path.noteGenerated(capture);
        }
        return value;
    }

    public synchronized RunningProperty beginProperty() {
        requireNoProperty("FOR_ALL cannot stand inside another. Give the outer one more parameters, or use DRAW.");
        long passedBefore = passed.get();
        Runnable forgetOutput = streams.mark();
        RunningProperty cases = new RunningProperty(this, () -> {
            passed.set(passedBefore);
            forgetOutput.run();
        });
        property = cases;
        return cases;
    }

    public void endProperty() {
        property = null;
    }

    /** Whether a property is looking for a case that fails, or for a smaller one. */
    public boolean isTryingCases() {
        RunningProperty cases = property;
        return cases != null && cases.isSearching();
    }

    synchronized boolean isSkipping() {
        return tally.isSkipping();
    }

    synchronized boolean isOver() {
        return aborted || tally.isSkipping();
    }

    /** Whether it has ended in a pass that a late failure would undo, or is undoing and has yet to report. */
    synchronized boolean canStillTurnRed() {
        return finished && !muted && !tally.isSkipping() && !hasReportedFailure && !tally.isTaggedToFail();
    }

    /** Marks the running case of a property as failed, if there is one, and says whether that is all. */
    private boolean onlyMarksCase() {
        RunningProperty cases = property;
        if (cases != null) {
            cases.fail();
        }
        return cases != null && cases.isSearching();
    }

    private void requireNoProperty(String otherwise) {
        if (property != null) {
            throw new Misuse(otherwise);
        }
    }

    private List<Capture> openCaptures() {
        RunningProperty cases = property;
        List<Capture> open = cases == null ? new ArrayList<>() : cases.captures();
        open.addAll(Captures.open());
        return open;
    }

    /**
     * Remembers the section and captures in which an exception was thrown. Each block that it leaves calls this, and
     * the first call counts.
     */
    public synchronized void unwinding(Throwable thrown) {
        if (unwinding == null || !ThrownFailures.same(unwinding.thrown(), thrown)) {
            unwinding = new Unwinding(thrown, path.section(), openCaptures());
        }
    }

    synchronized boolean nextPass() {
        path.endPass();
        return !aborted && !(tally.isSkipping() && !tally.hasFailed()) && path.advance();
    }

    /** Ignores all later failures, because what code throws while it is being stopped says nothing about the test. */
    synchronized void mute() {
        muted = true;
        aborted = true;
    }

    synchronized boolean isAborted() {
        return aborted;
    }

    boolean isFinished() {
        return finished;
    }

    private void record(Status kind, Supplier<Failure> failure, @Nullable Throwable thrown) {
        SectionNode place;
        List<Capture> captures;
        synchronized (this) {
            if (muted || (tally.isSkipping() && kind != Status.ERROR)) {
                return;
            }
            Unwinding left = unwinding != null && ThrownFailures.same(unwinding.thrown(), thrown) ? unwinding : null;
            place = left == null ? path.section() : left.section();
            place.mark(kind);
            if (!tally.count(kind)) {
                return;
            }
            captures = path.generated();
            captures.addAll(left == null ? openCaptures() : left.captures());
        }
        // Outside the lock, as building a failure runs the user's toString.
        Failure built = failure.get()
                .within(place.path(), captures.stream().map(Capture::line).toList());
        if (thrown == null && kind == Status.FAILED) {
            Steps.checkFailed(built);
        }
        synchronized (this) {
            if (!finished) {
                tally.keep(built);
                return;
            }
            if (tally.isTaggedToFail()) {
                return;
            }
        }
        lateFailures.accept(built);
        hasReportedFailure = true;
    }

    synchronized TestResult finish(double seconds) {
        if (!isOver()) {
            path.root()
                    .neverEntered()
                    .ifPresent(names -> failHard(FailureKind.USAGE.failure(
                            "The section \"" + String.join(" / ", names)
                                    + "\" was seen and never entered. A test runs once for each section,"
                                    + " so every pass must come to the same sections.",
                            test.location())));
        }
        finished = true;
        hasReportedFailure = tally.hasFailed();
        return tally.result(path.root().results(), passed.get(), streams.output(), seconds);
    }
}
