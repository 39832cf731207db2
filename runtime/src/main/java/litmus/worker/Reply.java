package litmus.worker;

import java.util.Map;
import java.util.Optional;
import litmus.result.Failure;
import litmus.result.Status;
import litmus.result.TestResult;

/** From the worker to the host. */
public sealed interface Reply {
    /**
     * Plain code has ended.
     *
     * @param completed how many entries ran to their end
     * @param value what it gave, by MIME type
     */
    record Done(int id, int completed, Map<String, String> value, Optional<Fault> fault) implements Reply {}

    /** Why plain code did not end well. */
    record Fault(Cause cause, Failure failure) {}

    /** The kinds of {@link Fault}. */
    enum Cause {
        EXCEPTION,
        CHECK,
        MISUSE,
        EXIT,
        STOPPED
    }

    /** If the test {@code runsOn}, only a new worker ends it. */
    record Tested(int id, TestResult result, boolean runsOn) implements Reply {
        /** Whether the tests after it in the same request are not run. A stale one was interrupted. */
        public boolean endsRequest() {
            return runsOn || result.status() == Status.STALE;
        }
    }

    /** A thread of the test that ran under this id failed after its result was sent; id 0 is a thread of no test. */
    record LateFailure(int id, Failure failure) implements Reply {}

    record Printed(boolean isError, String text) implements Reply {}

    record Displayed(String id, Map<String, String> data, boolean isUpdate) implements Reply {}

    record InputWanted(String prompt) implements Reply {}

    /** A call of {@code ctest_do}. */
    record TestsWanted(boolean dryRun, int minLevel, String regex) implements Reply {}
}
