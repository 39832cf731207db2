package litmus.internal.grade;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.result.Status;
import litmus.result.TestResult;

/** The verdict that counts for each test of a {@link SubmissionRun}, which may take several sessions. */
final class CountedVerdicts {
    private final Map<TestKey, Outcome> byTest = new LinkedHashMap<>();
    private final Set<TestKey> suspects = new HashSet<>();

    /** {@code sawHidden} is true if hidden code had already run in the session, so that the result could reveal it. */
    record Outcome(TestResult result, boolean sawHidden) {}

    /** Records a result. A test's first one stands, unless it was "waiting", or a pass after which one of its threads failed. */
    void note(TestKey key, TestResult result, boolean sawHidden) {
        Outcome earlier = byTest.get(key);
        if (earlier == null
                || (waits(key) && !earlier.result().equals(result))
                || (earlier.result().status() == Status.PASSED
                        && result.status().isRed())) {
            byTest.put(key, new Outcome(result, sawHidden));
        }
    }

    /** Takes the verdicts of the cells down to {@code end} from another run, in place of its own. */
    void takeStage(int end, CountedVerdicts stage) {
        Map<TestKey, Outcome> later = new LinkedHashMap<>(byTest);
        later.keySet().removeIf(key -> key.origin() <= end);
        byTest.clear();
        byTest.putAll(stage.byTest);
        byTest.putAll(later);
    }

    /** Has the test run again by itself: it did not pass, but another test that ran with it may have broken the session. */
    void suspect(TestKey key) {
        suspects.add(key);
    }

    boolean isSuspect(TestKey key) {
        return suspects.contains(key);
    }

    /** A number that grows, up to a bound, whenever something is learnt of a test. Retrying stops once it stands still. */
    int progress() {
        return suspects.size()
                + byTest.keySet().stream().mapToInt(key -> waits(key) ? 1 : 2).sum();
    }

    Outcome of(TestKey key) {
        Outcome own = ownOutcome(key);
        if (!ScoredCell.isClosingTest(key.test())) {
            return own;
        }
        List<TestResult> others = byTest.keySet().stream()
                .filter(other -> other.origin() == key.origin() && !other.equals(key))
                .map(other -> ownOutcome(other).result())
                .toList();
        return new Outcome(ScoredCell.verdict(own.result(), others), own.sawHidden());
    }

    /** A test that got no result is an error. */
    private Outcome ownOutcome(TestKey key) {
        return byTest.getOrDefault(
                key, new Outcome(TestResult.notRun(key.test(), Status.ERROR, "It did not get to run."), false));
    }

    boolean has(TestKey key) {
        return byTest.containsKey(key);
    }

    boolean waits(TestKey key) {
        return ownOutcome(key).result().status() == Status.WAITING;
    }

    /** The tests that have a result, in the order in which they first got one. */
    List<TestKey> tests() {
        return List.copyOf(byTest.keySet());
    }
}
