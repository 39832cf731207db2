package litmus.internal.grade;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.result.Status;
import litmus.result.TestResult;

/** The verdict that counts for each test of a sitting, over all of its sessions. */
final class CountedVerdicts {
    private final Map<TestKey, Outcome> byTest = new LinkedHashMap<>();
    private final Set<TestKey> suspects = new HashSet<>();

    /** {@code sawHidden} if hidden code had entered the session, so that anything in the result may tell of it. */
    record Outcome(TestResult result, boolean sawHidden) {}

    /** The first verdict stands, unless the test waited, or passed until one of its threads failed. */
    void note(TestKey key, TestResult result, boolean sawHidden) {
        Outcome earlier = byTest.get(key);
        if (earlier == null
                || (waits(key) && !earlier.result().equals(result))
                || (earlier.result().status() == Status.PASSED
                        && result.status().isRed())) {
            byTest.put(key, new Outcome(result, sawHidden));
        }
    }

    /** It did not pass, but ran with others as a session was spoilt. Only a run by itself shows who is to blame. */
    void suspect(TestKey key) {
        suspects.add(key);
    }

    boolean isSuspect(TestKey key) {
        return suspects.contains(key);
    }

    /** Grows, up to a bound, with each thing that is learnt of a test. */
    int progress() {
        return suspects.size()
                + byTest.keySet().stream().mapToInt(key -> waits(key) ? 1 : 2).sum();
    }

    /** A test that got no result is an error. */
    Outcome of(TestKey key) {
        return byTest.getOrDefault(
                key, new Outcome(TestResult.notRun(key.test(), Status.ERROR, "It did not get to run."), false));
    }

    boolean has(TestKey key) {
        return byTest.containsKey(key);
    }

    boolean waits(TestKey key) {
        return of(key).result().status() == Status.WAITING;
    }

    /** Those that have a result, in the order in which they first got one. */
    List<TestKey> tests() {
        return List.copyOf(byTest.keySet());
    }
}
