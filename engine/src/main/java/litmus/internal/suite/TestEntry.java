package litmus.internal.suite;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import litmus.internal.compile.Usage;
import litmus.internal.definition.Reach;
import litmus.internal.journal.TestRecord;
import litmus.internal.replay.TestStep;
import litmus.internal.session.Cell;
import litmus.internal.session.HostTest;
import litmus.internal.source.TestBlock;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import org.jspecify.annotations.Nullable;

/** A declared test, its last result, and what that result rests on. */
public final class TestEntry {
    final TestInfo info;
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
    /** Whether its result is not about the code as it now is. */
    boolean dirty = true;
    /** True when a definition has changed, so that what this test reaches must be worked out again. */
    boolean doubted = true;
    /** What changed, for the reason of a stale result. */
    String cause = "";
    /** Why only running its cell again can bring it up to date; otherwise empty. */
    String outdated = "";
    /** The cells that {@code %refresh} runs for it, by their positions. */
    Map<Long, Cell> cellsToRefresh = Map.of();

    Reach reach = Reach.NONE;
    int meaning;
    /** What {@link NotebookState#basisOf} gave when it was last due. */
    long basis;

    /** Such a test waits for a change or for the user, or every later cell would hang on it again. */
    boolean interrupted;

    /** Whether it can fail without a check of Litmus's, as through {@code assert} or a library's assertions. */
    boolean mayAssertOtherwise = true;

    boolean hasRun;
    /** Its last status other than stale. */
    Status verdict = Status.STALE;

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

    /** Makes it due, because of a change to {@code what}. */
    void outdate(String what) {
        cause = dirty && !cause.isEmpty() && cause.compareTo(what) < 0 ? cause : what;
        dirty = true;
        doubted = true;
        interrupted = false;
    }

    boolean isDue() {
        return wanted && !interrupted && (dirty || doubted);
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
                isClosed);
    }
}
