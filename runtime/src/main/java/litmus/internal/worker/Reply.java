package litmus.internal.worker;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.internal.debug.DebugReply;
import litmus.internal.heap.HeapSnapshot;
import litmus.internal.run.NotWrittenYet;
import litmus.internal.run.ProbeHits;
import litmus.internal.trace.Trace;
import litmus.platform.Launch;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.TestResult;

/** From the worker to the host. */
public sealed interface Reply {
    /** Answers the request that had this id. */
    sealed interface Answer extends Reply {
        int id();
    }

    /**
     * Plain code has ended.
     *
     * @param seconds how long each entry took that ran to its end
     * @param value what it gave, by MIME type
     */
    record Done(int id, List<Double> seconds, Map<String, String> value, Optional<CodeFault> fault) implements Answer {}

    /**
     * Why plain code did not end well.
     *
     * @param places those in cells and loaded files that an exception's trace passes through, innermost first
     */
    record CodeFault(FaultCause cause, Failure failure, List<Location> places) {
        public CodeFault(FaultCause cause, Failure failure) {
            this(cause, failure, List.of());
        }

        /** Whether the code reached a handout's stub. */
        public boolean reachedStub() {
            return failure.type().equals(NotWrittenYet.class.getName());
        }
    }

    /** The kinds of {@link CodeFault}. */
    enum FaultCause {
        EXCEPTION,
        CHECK,
        MISUSE,
        EXIT,
        STOPPED,
        /** Replayed set-up was about to have the effect outside the session that the failure's message names. */
        EFFECT
    }

    /**
     * A test has ended.
     *
     * @param runsOn whether it would not stop, so that only a new worker ends it
     * @param refused what replayed set-up was stopped from doing, which makes the result worthless; otherwise empty
     * @param passedChecks empty unless the request wanted them
     */
    record Tested(
            int id,
            TestResult result,
            boolean runsOn,
            String refused,
            List<Location> passedChecks,
            Optional<ProbeHits> hits)
            implements Answer {
        /** Whether the tests after it in the same request are not run. A stale one was interrupted. */
        public boolean endsRequest() {
            return runsOn || !refused.isEmpty() || result.status() == Status.STALE;
        }
    }

    /** The tests of a project's classes, by the binary name of each. */
    record ProjectTestsFound(int id, Map<String, List<Launch.Found>> byClass) implements Answer {}

    /**
     * Tests of one class of a project have ended. After a time-out, only the one to blame has a result.
     *
     * @param inInitializers as {@code ExecutedMethods.inInitializers}
     * @param leftThreads whether threads are left that would keep a JVM from ending
     */
    @SuppressWarnings("ArrayRecordComponent")
    record ProjectTestsRan(
            int id, Map<String, ProjectTestRan> byPath, byte[] inInitializers, boolean runsOn, boolean leftThreads)
            implements Answer {}

    /**
     * One test's result.
     *
     * @param executed a bit for each of the project's methods that it ran
     * @param used the files and settings that it used, as {@link SharedStateWatch} names them
     * @param left those that it left changed
     * @param refused any effect that it was stopped from having
     */
    @SuppressWarnings("ArrayRecordComponent")
    record ProjectTestRan(
            TestResult result,
            byte[] executed,
            List<String> used,
            List<String> left,
            String refused,
            List<ProbeHits> hits) {}

    /** Answers {@link Request.EndTrace}. It is empty if this worker was not recording. */
    record Traced(int id, Optional<Trace> trace) implements Answer {}

    /**
     * Answers {@link Request.EndTrial}.
     *
     * @param reached a bit for each mutant whose code ran, if none was on: by the name of a project's test, and otherwise under an
     *     empty name
     * @param steps the most that one test took, as {@code bytes} is the most that one allocated
     * @param overrun why the code was stopped, or an empty text
     * @param isClean false if the trial has left something running, so that only a new worker is fit for the next
     */
    record TrialEnded(int id, Map<String, byte[]> reached, long steps, long bytes, String overrun, boolean isClean)
            implements Answer {}

    /** A thread of the test that ran under this id failed after its result was sent; id 0 is a thread of no test. */
    record LateFailure(int id, Failure failure) implements Reply {}

    /** Printed text, which {@code isBackground} if it came from another thread than the one that runs cells. */
    record Printed(boolean isError, String text, boolean isBackground) implements Reply {}

    record Displayed(String id, Map<String, String> data, boolean isUpdate, boolean isBackground) implements Reply {}

    record FromDebugger(DebugReply reply) implements Reply {}

    record SnapshotTaken(int id, HeapSnapshot heap) implements Answer {}

    record InputWanted(String prompt) implements Reply {}

    /** A call of {@code CHECK_CODE}. */
    record CodeWanted(String name) implements Reply {}

    /** A call of {@code ctest_do}. */
    record TestsWanted(boolean dryRun, int minLevel, String regex) implements Reply {}
}
