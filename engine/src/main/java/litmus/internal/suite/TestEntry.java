package litmus.internal.suite;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import litmus.internal.compile.Usage;
import litmus.internal.coverage.CoverageRecorder;
import litmus.internal.definition.DependencyGraph;
import litmus.internal.definition.Reach;
import litmus.internal.journal.TestRecord;
import litmus.internal.replay.Outline;
import litmus.internal.replay.Relocation;
import litmus.internal.replay.TestStep;
import litmus.internal.run.ProbeHits;
import litmus.internal.session.Cell;
import litmus.internal.session.HostTest;
import litmus.internal.source.TestBlock;
import litmus.internal.source.Tokens;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import org.jspecify.annotations.Nullable;

/** A declared test, its last result, and what that result rests on. */
public final class TestEntry {
    TestInfo info;
    final CellTests group;
    /** Null for a test that runs on the host. */
    final @Nullable TestCode code;

    final @Nullable HostTest hostTest;
    final TestStep step;
    /** When it was declared, by the journal's clock. */
    final long declared;

    final List<TestRecord.Run> runs = new ArrayList<>(1);

    /** Its place among the results; a test keeps that of the one it replaces. */
    long order = Long.MAX_VALUE;

    /** Whether it runs without being asked. */
    boolean wanted;
    /** Whether the user has asked for it by name or tag. */
    boolean asked;
    /** True when a definition has changed, so that what this test reaches must be worked out again. */
    boolean needsAnalysis = true;

    Reach reach = Reach.NONE;

    /** For a test with a {@code CHECK_CODE}, the version of the code that may store lambdas in what it judges. */
    List<Object> storingCode = List.of();

    int meaning;
    /** What {@link NotebookState#basisOf} gave when it was last due. */
    long basis;

    /** Whether it can fail without a check of Litmus's, as through {@code assert} or a library's assertions. */
    boolean mayAssertOtherwise = true;

    boolean hasRun;
    /** Where the checks are that passed in its last run, if a page has asked for that. */
    List<Location> passedChecks = List.of();

    /** Its last status other than stale. */
    Status verdict = Status.STALE;

    private Freshness freshness = new Freshness.Due("");
    private @Nullable TestResult result;

    TestEntry(TestInfo info, CellTests group, @Nullable TestCode code, @Nullable HostTest hostTest, TestStep step) {
        this.info = info;
        this.group = group;
        this.code = code;
        this.hostTest = hostTest;
        this.step = step;
        this.declared = group.journal.now();
    }

    public TestInfo info() {
        return info;
    }

    public long order() {
        return order;
    }

    public TestStep step() {
        return step;
    }

    public Optional<String> cellId() {
        return group.origin.cellId();
    }

    public boolean runsOnHost() {
        return code == null;
    }

    public boolean followsFiles() {
        return hostTest != null && hostTest.followsFiles();
    }

    /** For a test in a file whose lines have moved. */
    void relocate(TestInfo moved) {
        info = moved;
        result = result == null ? null : result.withTest(moved);
    }

    /** As {@link #uses}, with the project's files. */
    public Set<String> usesIn(DependencyGraph graph) {
        return hostTest != null && followsFiles() ? hostTest.uses() : graph.usesOf(usage());
    }

    public List<Location> passedChecks() {
        return passedChecks;
    }

    void follow(Relocation relocation) {
        runs.replaceAll(run -> new TestRecord.Run(run.moment(), relocation.of(run.position()), run.usage()));
        if (freshness instanceof Freshness.Due due) {
            freshness = new Freshness.Due(due.cause(), due.remedy().after(relocation));
        }
    }

    public Optional<TestResult> result() {
        return Optional.ofNullable(result);
    }

    /** The ids of the definitions that its own text uses. */
    public Set<String> uses() {
        return usage().uses();
    }

    void setResult(TestResult newResult) {
        result = newResult.withTest(info);
        verdict = newResult.status() == Status.STALE ? verdict : newResult.status();
    }

    Freshness freshness() {
        return freshness;
    }

    /** Makes it due, because of a change to {@code what}. Of several causes, the first in the alphabet is named. */
    void outdate(String what) {
        needsAnalysis = true;
        if (freshness instanceof Freshness.Due due) {
            boolean keepsCause = !due.cause().isEmpty() && due.cause().compareTo(what) < 0;
            freshness = new Freshness.Due(keepsCause ? due.cause() : what, due.remedy());
        } else {
            become(new Freshness.Due(what));
        }
    }

    void outdateWithItsCell(String reason) {
        needsAnalysis = true;
        freshness = new Freshness.CellOutdated(reason);
    }

    /** Makes it due if its result was current. One that was interrupted goes on waiting. */
    void distrust() {
        if (freshness instanceof Freshness.Current) {
            freshness = new Freshness.Due("");
        }
    }

    /** Makes it due if it was interrupted. */
    void resume() {
        if (isInterrupted()) {
            freshness = new Freshness.Due("");
        }
    }

    /** An outdated cell stays so, as running it again makes a new entry. */
    void become(Freshness next) {
        freshness = freshness instanceof Freshness.CellOutdated ? freshness : next;
    }

    boolean isCurrent() {
        return freshness instanceof Freshness.Current;
    }

    boolean isInterrupted() {
        return freshness instanceof Freshness.Interrupted;
    }

    /** What has changed since it last ran, for the reason of a stale result. */
    String cause() {
        return freshness instanceof Freshness.Due due && !due.cause().isEmpty() ? due.cause() : "what it uses";
    }

    /** The cells that {@code %refresh} runs for it, by their positions. */
    public Map<Long, Cell> cellsToRefresh() {
        if (freshness instanceof Freshness.CellOutdated) {
            return Map.of(Outline.startOfCell(step.position()), step.cell());
        }
        return freshness instanceof Freshness.Due due ? due.remedy().cells() : Map.of();
    }

    boolean awaitsNewJvm() {
        return freshness instanceof Freshness.Due due && due.remedy().inNewJvm();
    }

    public boolean hasCurrentVerdict() {
        return isCurrent() && result != null;
    }

    /** Whether it has been judged, and is one that runs Java. */
    public boolean canCoverCode() {
        return result != null && (followsFiles() || (code != null && code.block.form() != TestBlock.Form.DISABLED));
    }

    public CoverageRecorder.Counted asCounted() {
        return new CoverageRecorder.Counted(this, info, hostTest != null ? hostTest.uses() : reach.ids());
    }

    /** As {@link HostTest#probeHits}. */
    public List<ProbeHits> probeHitsOnHost() {
        return hostTest == null ? List.of() : hostTest.probeHits();
    }

    /** The name of the method that is its body, if it is registered by name. */
    public Optional<String> registeredMethod() {
        return Optional.ofNullable(code)
                .filter(own -> own.block.form() == TestBlock.Form.CTEST)
                .map(own -> Tokens.text(own.block.body()));
    }

    public boolean isDue() {
        return wanted && !isInterrupted() && (!isCurrent() || needsAnalysis);
    }

    boolean hasPassed() {
        return result != null && result.status() == Status.PASSED;
    }

    /** Its own code and its cell's hooks. */
    List<TestCode> codes() {
        List<TestCode> codes = new ArrayList<>(3);
        for (TestCode each : code == null ? new TestCode[0] : new TestCode[] {code, group.setup, group.teardown}) {
            if (each != null) {
                codes.add(each);
            }
        }
        return codes;
    }

    Usage usage() {
        Usage usage = hostTest instanceof UnreachedTest unreached ? unreached.cellUsage() : Usage.NONE;
        for (TestCode each : codes()) {
            usage = usage.plus(each.usage);
        }
        return usage;
    }

    /** Whether the host has nothing to do before or after it. */
    boolean needsOnlyTheWorker() {
        return codes().size() == 1;
    }

    boolean isJUnit() {
        return code != null && code.block.form() == TestBlock.Form.JUNIT;
    }

    boolean isExotic() {
        return code != null && code.block.returnsVerdict();
    }

    TestRecord toRecord(boolean isClosed) {
        return new TestRecord(
                info,
                Optional.ofNullable(code).map(own -> own.block),
                codes().stream().skip(1).map(hook -> hook.block).toList(),
                declared,
                step.position(),
                List.copyOf(runs),
                reach.ids(),
                usage(),
                result(),
                isClosed,
                followsFiles());
    }
}
