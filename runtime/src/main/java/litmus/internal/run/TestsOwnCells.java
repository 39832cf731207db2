package litmus.internal.run;

import java.util.Arrays;
import java.util.List;
import litmus.internal.result.LineRange;
import litmus.internal.value.Traces;
import litmus.result.Location;

/**
 * The cells that hold a test's own text. Only they may skip the test, so that the code under test cannot avoid a
 * failure by skipping.
 *
 * @param cells none outside a session, where there are no cells to go by
 */
public record TestsOwnCells(List<LineRange> cells) {
    public static final TestsOwnCells ANY = new TestsOwnCells(List.of());

    /** Whether the innermost frame of the user's code is in one of these cells. */
    boolean containInnermostUserFrame(StackTraceElement[] stack) {
        return cells.isEmpty()
                || Arrays.stream(stack)
                        .filter(frame -> Traces.isUsers(frame.getClassName()))
                        .findFirst()
                        .map(frame -> cells.stream().anyMatch(cell -> cell.contains(Location.of(frame))))
                        .orElse(true);
    }
}
