package litmus.internal.workerclient;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.internal.link.LinkedClasses;
import litmus.internal.link.Linker;
import litmus.internal.session.Cell;

/** Lets a cell that runs again use the classes of its last run, where it has just compiled to the same code. */
public final class ClassReuseCache {
    private final Map<String, Deque<LinkedClasses>> byCellId = new HashMap<>();
    private Deque<LinkedClasses> lastRun = new ArrayDeque<>();
    private Deque<LinkedClasses> thisRun = new ArrayDeque<>();
    private Optional<String> running = Optional.empty();

    ClassReuseCache() {}

    public void begin(Cell cell) {
        running = cell.id().map(id -> cell.start().sourceName());
        thisRun = new ArrayDeque<>();
        lastRun = cell.id().map(id -> byCellId.put(id, thisRun)).orElseGet(ArrayDeque::new);
    }

    public void forget(String cellId) {
        byCellId.remove(cellId);
    }

    /** Those that it may hand out. */
    List<String> wrappers() {
        return byCellId.values().stream()
                .flatMap(Deque::stream)
                .map(LinkedClasses::name)
                .toList();
    }

    /** Call this when the class path grows: a loaded class never retries a reference that it failed to resolve. */
    void forgetAll() {
        byCellId.clear();
        lastRun.clear();
    }

    /**
     * The classes that the cell's last run defined at this point if their code is the same, or else {@code fresh}. A
     * wrapper with nested classes is never reused, since they could hold static state.
     */
    LinkedClasses earlierOr(LinkedClasses fresh) {
        if (!running.equals(Optional.of(fresh.source().sourceName()))
                || fresh.classes().size() > 1) {
            return fresh;
        }
        LinkedClasses earlier = lastRun.poll();
        LinkedClasses chosen = earlier != null && Linker.differOnlyInNames(earlier, fresh) ? earlier : fresh;
        thisRun.add(chosen);
        return chosen;
    }
}
