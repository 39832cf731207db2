package litmus.internal.trace;

import java.util.List;
import java.util.Map;
import litmus.result.Location;

/**
 * One row of a trace table: a line that ran once, or many lines folded into one.
 *
 * @param where unknown for folded lines, and for a row that only holds calls
 * @param foldedLines zero for a single line. It stops counting at {@link #MOST_COUNTED}.
 * @param changes by variable, its new value or the parts of it that changed, a line each
 * @param note such as "returns 6", or empty
 */
public record TracedLine(
        Location where,
        long foldedLines,
        Map<String, String> changes,
        List<TracedCall> calls,
        long omittedCalls,
        String printed,
        String note,
        boolean isFailure) {
    public static final int MOST_COUNTED = 1_000_000;
}
