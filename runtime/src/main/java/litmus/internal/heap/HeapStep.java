package litmus.internal.heap;

import litmus.result.Location;

/**
 * The frames and objects at one point of a run.
 *
 * @param where the line that is about to run, or that returns or throws. After the last line it is unknown.
 * @param note such as "sum returns 6", or empty before an ordinary line
 * @param printed what the code has printed since the step before
 */
public record HeapStep(Location where, String note, String printed, HeapSnapshot heap) {
    /** No more steps than this are recorded of one run. */
    public static final int MOST = 300;
}
