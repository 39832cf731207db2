package litmus.internal.session;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/**
 * Chosen tests that can be run, as often as wanted, in a fresh copy after their replayed set-up. That changes none of the
 * session's values, verdicts or tables, shows nothing, and has no effect outside the session. It holds until the next cell or save.
 */
public interface SideRun {
    /** Call this from a magic, or between cells. It compiles what the tests need, and runs nothing. */
    static SideRun of(Session session, Predicate<TestInfo> selection) {
        return ((Owner) session).sideRun(selection);
    }

    /** A session that has side runs. */
    interface Owner {
        SideRun sideRun(Predicate<TestInfo> selection);
    }

    /** What became of one test. */
    record Outcome(Kind kind, TestResult result) {
        /** Whether a test ran, and why not. */
        public enum Kind {
            RAN,
            /** Plain code that it rests on threw or timed out, as it did not in the session. The result has that failure. */
            SET_UP_FAILED,
            /** It cannot run like this, as when it writes a file. The result is stale, and its reason says why. */
            LEFT_OUT
        }

        /** {@code why} is a phrase such as "it writes a file". */
        public static Outcome leftOut(TestInfo test, String why) {
            return new Outcome(Kind.LEFT_OUT, TestResult.notRun(test, Status.STALE, why));
        }

        public TestInfo test() {
            return result.test();
        }
    }

    /** The selected tests: those of cells in the notebook's order, and then a project's own. */
    List<TestInfo> tests();

    /** The binary name of a project's test class. Empty for the test of a cell. */
    Optional<String> classOf(TestInfo test);

    /**
     * Gives each of these tests one outcome, in the notebook's order as far as one copy can serve them.
     *
     * @param limit for each test and each step of set-up, in place of the session's limits and of any tag
     * @param goesOn is given each outcome as it comes, and returns false to end the run
     * @throws InterruptedException if the session is interrupted
     */
    void run(Collection<TestInfo> tests, Optional<Duration> limit, Predicate<Outcome> goesOn)
            throws InterruptedException;

    /** Runs all the tests, within their usual limits. */
    default List<Outcome> runAll() throws InterruptedException {
        List<Outcome> outcomes = new ArrayList<>();
        run(tests(), Optional.empty(), outcomes::add);
        return outcomes;
    }
}
