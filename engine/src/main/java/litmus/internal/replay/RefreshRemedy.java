package litmus.internal.replay;

import java.util.Map;
import java.util.TreeMap;
import litmus.internal.session.Cell;

/**
 * What {@code %refresh} does for a stale test.
 *
 * @param cells those that it runs again, by their positions
 * @param inNewJvm whether it replays the test's set-up in a new JVM, with all its effects
 */
public record RefreshRemedy(Map<Long, Cell> cells, boolean inNewJvm) {
    public static final RefreshRemedy NONE = running(Map.of());
    static final RefreshRemedy IN_NEW_JVM = new RefreshRemedy(Map.of(), true);

    public static RefreshRemedy running(Map<Long, Cell> cells) {
        return new RefreshRemedy(cells, false);
    }

    public RefreshRemedy after(Relocation relocation) {
        Map<Long, Cell> moved = new TreeMap<>(cells);
        relocation.moveKeys(moved);
        return new RefreshRemedy(moved, inNewJvm);
    }
}
