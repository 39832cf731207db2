package litmus.internal.replay;

import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.result.Status;

/**
 * How to run some tests with at most one fresh copy. A test that is in neither list needs another copy, and so another plan.
 *
 * @param turns in order
 * @param ownLibraries whether the copy must load the class path afresh, as its static state counts
 * @param ownSettings whether the copy must start from the JVM's first properties, locale and time zone
 * @param ownJvm whether the copy needs a JVM of its own, as the state of the JDK counts. No turn is then in the session.
 * @param withEffects the steps that the copy replays with all their effects, which is all of them or none
 * @param fileUsers the tests among the turns that may read or write files
 * @param leftSession the tests whose first run is in the copy only because of the names of classes
 * @param misnamed the tests that run in the session although a type which they reach has another name there
 */
public record ReplayPlan(
        List<Turn> turns,
        Map<TestStep, Blocked> blocked,
        boolean ownLibraries,
        boolean ownSettings,
        boolean ownJvm,
        List<StepNode> withEffects,
        List<StepNode> fileUsers,
        List<TestStep> leftSession,
        Set<TestStep> misnamed) {
    public boolean hasEffects() {
        return !withEffects.isEmpty();
    }

    public List<TestStep> testsUsingFiles() {
        return fileUsers.stream().map(node -> (TestStep) node.step).toList();
    }

    /**
     * Why a test cannot run now.
     *
     * @param remedy what {@code %refresh} can do about it
     */
    public record Blocked(Status status, String reason, RefreshRemedy remedy) {
        Blocked(Status status, String reason) {
            this(status, reason, RefreshRemedy.NONE);
        }
    }
}
