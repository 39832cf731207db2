package litmus.internal.run;

import java.util.Arrays;
import java.util.List;
import litmus.internal.result.Lines;
import litmus.internal.value.Traces;
import litmus.result.Location;

/**
 * Tells a test's own cell from the code under test, which must not be able to excuse itself.
 *
 * @param cells none outside a session, where there are no cells to go by
 */
public record TestsOwnCells(List<Lines> cells) {
    public static final TestsOwnCells ANY = new TestsOwnCells(List.of());

    /** Whether the innermost of the user's frames is the test's. */
    boolean isAtTop(StackTraceElement[] stack) {
        return cells.isEmpty()
                || Arrays.stream(stack)
                        .filter(frame -> Traces.isUsers(frame.getClassName()))
                        .findFirst()
                        .map(frame -> cells.stream().anyMatch(cell -> cell.hold(Location.of(frame))))
                        .orElse(true);
    }
}
