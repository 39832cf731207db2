package litmus.internal.journal;

import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.internal.compile.Mutability;
import litmus.internal.compile.Usage;
import litmus.result.TestInfo;

/**
 * The order in which a program must run a session's steps, so that each test with state finds what it found when it
 * last ran. Steps go by the moments of their entries, and tests by the moments at which they were declared.
 *
 * @param replaced the plain steps that must not run as they first did
 * @param unrepeatable the tests that need static fields afresh, which a program cannot give them
 */
public record ReplayRecord(List<Run> runs, Set<Long> replaced, List<TestInfo> unrepeatable) {
    public static final ReplayRecord NONE = new ReplayRecord(List.of(), Set.of(), List.of());

    /**
     * One run of a step.
     *
     * @param pass 0 for a run at the step's place in the notebook. A test for which a variable has been declared again
     *     has its set-up run once more, after everything else. Runs that belong together there share a higher number.
     * @param position where it stands among the other entries
     * @param codeMoment the moment whose methods and classes it runs on
     * @param mutability that of the value, where the step declares a variable
     * @param declarations for each variable that its text names, the moment of the declaration that it means
     * @param isReported whether it is the run of a test that gives its verdict
     */
    public record Run(
            long step,
            int pass,
            long position,
            long codeMoment,
            Usage usage,
            Mutability mutability,
            Map<String, Long> declarations,
            boolean isReported) {}
}
