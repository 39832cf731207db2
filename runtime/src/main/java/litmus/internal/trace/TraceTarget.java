package litmus.internal.trace;

import java.util.Optional;
import java.util.function.BooleanSupplier;
import litmus.internal.result.LineRange;
import litmus.internal.run.RunningTests;
import litmus.internal.run.TestRun;
import litmus.result.TestInfo;

/**
 * What to record.
 *
 * @param cell the plain code and the tests in these lines, unless there is a {@code test}
 * @param draws whether to record steps with the stack and the heap, in place of calls
 */
public record TraceTarget(LineRange cell, Optional<TestInfo> test, boolean draws) {
    /** Whether the calling thread works for the target. Replayed set-up does not. */
    boolean ownsThisThread(BooleanSupplier isReplaying) {
        TestRun run = RunningTests.streamOwner();
        if (Thread.currentThread().getName().startsWith("litmus-")) {
            return false;
        } else if (test.isPresent()) {
            return run != null
                    && run.test().name().equals(test.get().name())
                    && run.test().location().equals(test.get().location());
        }
        return !isReplaying.getAsBoolean()
                && (run == null || cell.contains(run.test().location()));
    }

    /** Whether Litmus is calling the user's code only to show the cell's value. */
    static boolean isShowingValue() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().endsWith(".worker.CellValue")));
    }
}
