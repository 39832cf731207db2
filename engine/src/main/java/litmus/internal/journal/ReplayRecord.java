package litmus.internal.journal;

import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.result.TestInfo;

/**
 * The order in which a program must run a session's steps, so that each test with state finds what it found when it
 * last ran. Steps go by the moments of their facts, and tests by the moments at which they were declared.
 *
 * @param replaced the plain steps that must not run as they first did
 * @param unrepeatable the tests that need static fields afresh, which a program cannot give them
 */
public record ReplayRecord(List<Run> runs, Set<Long> replaced, List<TestInfo> unrepeatable) {
    public static final ReplayRecord NONE = new ReplayRecord(List.of(), Set.of(), List.of());

    /**
     * One run of a step.
     *
     * @param position where it stands among the other facts
     * @param view the moment whose methods and classes it runs on
     * @param declarations for each variable that its text names, the moment of the declaration that it means
     * @param isReported whether it is the run of a test that gives its verdict
     */
    public record Run(
            long step,
            long position,
            long view,
            Set<String> uses,
            Map<String, Long> declarations,
            boolean isReported) {}
}
