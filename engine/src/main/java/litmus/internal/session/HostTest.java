package litmus.internal.session;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import litmus.internal.run.ProbeHits;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/** A test that runs outside the worker, such as a command test. Only one that follows files re-runs by itself. */
public interface HostTest {
    TestInfo info();

    /** Runs on the session's thread. The tests of one cell run one at a time. */
    TestResult run() throws InterruptedException;

    /** Whether it is one of a project's own, which runs again when files change and belongs to no chapter. */
    default boolean followsFiles() {
        return false;
    }

    /** The ids of the project's files that its last run used. */
    default Set<String> uses() {
        return Set.of();
    }

    /** The coverage probes that its last run passed, for a verdict or aside. */
    default List<ProbeHits> probeHits() {
        return List.of();
    }

    /** Tells it, before any of them runs, that it is one of the tests of this batch. Each has this time limit. */
    default void expectIn(Object batch, Duration timeout) {}
}
