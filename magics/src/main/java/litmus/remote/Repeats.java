package litmus.remote;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import litmus.link.Linker;
import litmus.link.Shipment;
import litmus.session.Cell;

/**
 * Lets a cell that runs again use the classes of its last run, where it has just compiled to the same code. The worker
 * cannot unload a class, so it would otherwise grow with every run.
 */
public final class Repeats {
    private final Map<String, Deque<Shipment>> byCellId = new HashMap<>();
    private Deque<Shipment> lastRun = new ArrayDeque<>();
    private Deque<Shipment> thisRun = new ArrayDeque<>();
    private Optional<String> running = Optional.empty();

    Repeats() {}

    public void begin(Cell cell) {
        running = cell.id().map(id -> cell.start().sourceName());
        thisRun = new ArrayDeque<>();
        lastRun = cell.id().map(id -> byCellId.put(id, thisRun)).orElseGet(ArrayDeque::new);
    }

    public void forget(String cellId) {
        byCellId.remove(cellId);
    }

    /** A class remembers what it could not find. */
    void forgetAll() {
        byCellId.clear();
        lastRun.clear();
    }

    /** What the last run shipped at this point, if that is the same. A nested class could keep static state. */
    Shipment earlierOr(Shipment fresh) {
        if (!running.equals(Optional.of(fresh.sourceName())) || fresh.classes().size() > 1) {
            return fresh;
        }
        Shipment earlier = lastRun.poll();
        Shipment chosen = earlier != null && Linker.differOnlyInNames(earlier, fresh) ? earlier : fresh;
        thisRun.add(chosen);
        return chosen;
    }
}
