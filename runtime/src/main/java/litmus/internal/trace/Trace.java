package litmus.internal.trace;

import java.util.List;
import litmus.internal.heap.HeapStep;

/**
 * What was recorded of a cell or a test: either calls or steps.
 *
 * @param calls one for the cell's plain code, one for each test and one for each other thread
 * @param note why the recording ended early, or empty
 */
public record Trace(List<TracedCall> calls, List<HeapStep> steps, String note) {
    public boolean isEmpty() {
        return calls.isEmpty() && steps.isEmpty();
    }
}
