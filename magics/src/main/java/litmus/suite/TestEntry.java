package litmus.suite;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import litmus.compile.Usage;
import litmus.definition.Origin;
import litmus.definition.Reach;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.HostTest;
import litmus.source.TestBlock;
import org.jspecify.annotations.Nullable;

/** A declared test, its last result, and what that result rests on. */
public final class TestEntry {
    final TestInfo info;
    final Group group;
    /** Null for a test that runs on the host. */
    final @Nullable TestCode code;

    final @Nullable HostTest hostTest;

    final TestLog log;

    /** Its place among the results; a test keeps that of the one it replaces. */
    long order = Long.MAX_VALUE;

    /** Whether it runs without being asked. */
    boolean wanted;
    /** Whether its scope is closed. */
    boolean frozen;
    /** Whether its result is not about the code as it now is. */
    boolean dirty = true;
    /** Whether to look again at what it reaches, and at what its names mean. */
    boolean doubted;
    /** What changed, for the reason of a stale result. */
    String cause = "";
    /** Why only running its cell again can bring it up to date; otherwise empty. */
    String outdated = "";

    Reach reach = Reach.NONE;
    int meaning;
    /** The variables that it reached when it last ran, and the cells that had declared them. */
    Map<String, Origin> sawVariables = Map.of();
    /** Variables that another cell has declared again since it passed. */
    final Set<String> detached = new HashSet<>();

    /** Such a test waits for a change or for the user, or every later cell would hang on it again. */
    boolean interrupted;

    boolean hasRun;
    /** Its last status other than stale. */
    Status verdict = Status.STALE;

    private @Nullable TestResult result;

    TestEntry(TestInfo info, Group group, @Nullable TestCode code, @Nullable HostTest hostTest) {
        this.info = info;
        this.group = group;
        this.log = new TestLog(group.journal);
        this.code = code;
        this.hostTest = hostTest;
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

    boolean isDue() {
        return wanted && !frozen && !interrupted && (dirty || doubted);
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
        Usage usage = Usage.NONE;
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
}
