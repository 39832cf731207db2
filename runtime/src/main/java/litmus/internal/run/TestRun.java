package litmus.internal.run;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import litmus.internal.result.FailureKind;
import litmus.internal.run.Captures.Capture;
import litmus.internal.step.Steps;
import litmus.internal.stop.ControlSignal;
import litmus.internal.stop.PausableClock;
import litmus.internal.value.Traces;
import litmus.result.Checks;
import litmus.result.Failure;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import org.jspecify.annotations.Nullable;

/** The state of one test while it runs. Any of its threads may report to it. */
public final class TestRun {
    private final TestInfo test;
    private final TestsOwnCells ownCells;
    private final Consumer<Failure> lateFailures;
    private final TestStreams streams = new TestStreams();
    private final PassChooser passes = new PassChooser();
    private final SectionNode root;
    private final List<Capture> generated = new ArrayList<>();
    private final List<Failure> failures = new ArrayList<>();
    private final Set<String> hints = new LinkedHashSet<>();
    private final AtomicLong passed = new AtomicLong();
    private SectionNode section;
    private long failed;
    private Status status = Status.PASSED;
    private String skipReason = "";
    private boolean skipping;
    private boolean aborted;
    private boolean muted;
    private boolean leftASectionEarly;
    private boolean failsDespiteTags;
    private volatile long clockStart = PausableClock.OF_CODE.nanoTime();
    private volatile boolean finished;
    private @Nullable Unwinding unwinding;
    private volatile @Nullable QuietCases property;
    private volatile Duration limit = Duration.ZERO;
    /** Null unless their places are wanted. */
    @Nullable
    PassedChecks passedChecks;

    /** Where an exception was before it left the sections and captures around it. */
    private record Unwinding(Throwable thrown, SectionNode section, List<Capture> captures) {}

    TestRun(TestInfo test, TestsOwnCells ownCells, Consumer<Failure> lateFailures) {
        this.test = test;
        this.ownCells = ownCells;
        this.lateFailures = lateFailures;
        this.root = new SectionNode(null, "", test.location());
        this.section = root;
    }

    public TestInfo test() {
        return test;
    }

    public TestStreams streams() {
        return streams;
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
                failsDespiteTags |= thrown instanceof Misuse;
                aborted = true;
            }
        }
    }

    /** Records an error that no tag or skip excuses, such as a time-out, and ends the test. */
    public synchronized void failHard(Failure failure) {
        skipping = false;
        failsDespiteTags = true;
        aborted = true;
        record(Status.ERROR, () -> failure, null);
    }

    /** Records that a handout's stub was reached, so that a test which expects an exception does not pass on it. */
    public synchronized void failUnwritten(Failure failure) {
        failsDespiteTags = true;
        record(Status.FAILED, () -> failure, null);
        mute();
    }

    /** Restarts the time limit. A test that runs a JUnit class calls this before each method. */
    public void restartClock() {
        clockStart = PausableClock.OF_CODE.nanoTime();
    }

    public synchronized void takeOffClock(long nanos) {
        clockStart += nanos;
    }

    Duration timeOnClock() {
        return Duration.ofNanos(PausableClock.OF_CODE.nanoTime() - clockStart);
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
        SectionNode place = root;
        for (String name : sections) {
            place = place.child(0, name);
        }
        place.adopt(other.sections());
        place.mark(other.status());
        for (Failure failure : other.failures()) {
            if (failures.size() < TestResult.SHOWN_FAILURES) {
                List<String> path = place.path();
                path.addAll(failure.sections());
                failures.add(failure.within(path, failure.captures()));
            }
        }
        passed.addAndGet(other.checks().passed());
        if (other.status().isRed()) {
            failed += Math.max(1, other.checks().failed());
            status = status == Status.ERROR ? status : other.status();
        }
        hints.addAll(other.hints());
        byte[] output = other.output().getBytes(StandardCharsets.UTF_8);
        streams.write(true, output, 0, output.length);
    }

    public synchronized void skip(String reason) {
        if (!skipping) {
            skipReason = reason;
            skipping = true;
            section.mark(Status.SKIPPED);
        }
    }

    /** Ends the test after this pass, and returns the signal to throw to end the pass too. */
    public synchronized ControlSignal abort() {
        QuietCases cases = property;
        aborted |= cases == null || !cases.isQuiet() || skipping;
        return new ControlSignal("the test has ended");
    }

    public synchronized void hint(String hint) {
        if (hints.size() < TestResult.SHOWN_FAILURES) {
            hints.add(hint);
        }
    }

    public synchronized boolean enterSection(String name) {
        requireNoProperty("A section cannot stand inside FOR_ALL. Put the FOR_ALL inside the section.");
        section.saw(name);
        int position = passes.enterSection();
        if (position >= 0) {
            section = section.child(position, name);
        }
        return position >= 0;
    }

    public synchronized void leaveSection(boolean reachedEnd) {
        passes.leaveSection(reachedEnd);
        section.endPass(reachedEnd);
        leftASectionEarly |= !reachedEnd;
        section = section.parent();
    }

    public <T> T generate(String label, Iterable<T> values) {
        requireNoProperty("GENERATE cannot stand inside FOR_ALL. Put it above, or use DRAW(Gen.oneOf(…)).");
        T value;
        synchronized (this) {
            value = passes.generate(values);
        }
        Capture capture = Capture.of(label, value);
        synchronized (this) {
            generated.add(capture);
        }
        return value;
    }

    public synchronized QuietCases beginProperty() {
        requireNoProperty("FOR_ALL cannot stand inside another. Give the outer one more parameters, or use DRAW.");
        long passedBefore = passed.get();
        Runnable forgetOutput = streams.mark();
        QuietCases cases = new QuietCases(this, () -> {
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
        QuietCases cases = property;
        return cases != null && cases.isQuiet();
    }

    public boolean hasUsedHalfItsTime() {
        return !limit.isZero() && timeOnClock().multipliedBy(2).compareTo(limit) > 0;
    }

    void setLimit(Duration timeLimit) {
        limit = timeLimit;
    }

    synchronized boolean isSkipping() {
        return skipping;
    }

    synchronized boolean isOver() {
        return aborted || skipping;
    }

    /** Marks the running case of a property as failed, if there is one, and says whether that is all. */
    private boolean onlyMarksCase() {
        QuietCases cases = property;
        if (cases != null) {
            cases.fail();
        }
        return cases != null && cases.isQuiet();
    }

    private void requireNoProperty(String otherwise) {
        if (property != null) {
            throw new Misuse(otherwise);
        }
    }

    private List<Capture> openCaptures() {
        QuietCases cases = property;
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
            unwinding = new Unwinding(thrown, section, openCaptures());
        }
    }

    synchronized boolean nextPass() {
        generated.clear();
        root.endPass(!leftASectionEarly);
        leftASectionEarly = false;
        return !aborted && !(skipping && failed == 0) && passes.advance();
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
            if (muted || (skipping && kind != Status.ERROR)) {
                return;
            }
            Unwinding left = unwinding != null && ThrownFailures.same(unwinding.thrown(), thrown) ? unwinding : null;
            place = left == null ? section : left.section();
            place.mark(kind);
            status = status == Status.ERROR ? status : kind;
            if (++failed > TestResult.SHOWN_FAILURES && kind != Status.ERROR) {
                return;
            }
            captures = new ArrayList<>(generated);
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
                // If the list is full, drops its last failure to make room for the error that ended the test.
                failures.subList(Math.min(failures.size(), TestResult.SHOWN_FAILURES - 1), failures.size())
                        .clear();
                failures.add(built);
                return;
            }
            if (test.tags().has("!mayfail") || test.tags().has("!shouldfail")) {
                return;
            }
        }
        lateFailures.accept(built);
    }

    synchronized TestResult finish(double seconds) {
        if (!aborted && !skipping) {
            root.neverEntered()
                    .ifPresent(path -> failHard(FailureKind.USAGE.failure(
                            "The section \"" + String.join(" / ", path)
                                    + "\" was seen and never entered. A test runs once for each section,"
                                    + " so every pass must come to the same sections.",
                            test.location())));
        }
        finished = true;
        boolean mustFail = test.tags().has("!shouldfail");
        String reason = "";
        Status verdict = status;
        if (failed > 0 && !failsDespiteTags && (mustFail || test.tags().has("!mayfail"))) {
            verdict = Status.PASSED;
            reason = mustFail ? "failed, as [!shouldfail] expects" : "failed, as [!mayfail] allows";
        } else if (failed == 0 && skipping) {
            verdict = Status.SKIPPED;
            reason = skipReason;
        } else if (failed == 0 && mustFail) {
            verdict = Status.FAILED;
            failed++;
            failures.add(
                    Failure.of("shouldfail", "It is tagged [!shouldfail], but nothing in it failed.", test.location()));
        }
        if (RunningTests.isTamperedWith()) {
            verdict = Status.STALE;
            reason = "a value was changed in the debugger: run %tests";
        }
        return new TestResult(
                test,
                verdict,
                reason,
                failures,
                root.results(),
                new Checks(passed.get(), failed),
                verdict.isRed() ? List.copyOf(hints) : List.of(),
                streams.output(),
                seconds);
    }
}
