package litmus.internal.replay;

import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import litmus.internal.session.Cell;

/** Which package each cell is in by the notebook's order, and which it ran in. Cells go by their start positions. */
public final class PackagePlaces {
    private final NavigableMap<Long, String> named = new TreeMap<>();
    /** The cells with Java that have no {@code %package} of their own. */
    private final NavigableMap<Long, Ran> following = new TreeMap<>();

    private NavigableMap<Long, Cell> misplaced = new TreeMap<>();
    private boolean isAnyNamed;
    private boolean hasChanged;

    private record Ran(Cell cell, String packageName) {}

    public String at(long position) {
        Map.Entry<Long, String> above = named.floorEntry(position);
        return above == null ? "" : above.getValue();
    }

    /** The cell at this position has a {@code %package}. */
    public void name(long position, String packageName) {
        named.put(Outline.startOfCell(position), packageName);
        isAnyNamed = true;
        hasChanged = true;
    }

    /** The cell at this position is about to compile Java, in the package that it is in now. */
    public void compiles(long position, Cell cell) {
        long start = Outline.startOfCell(position);
        if (!named.containsKey(start)) {
            following.put(start, new Ran(cell, at(start)));
        }
    }

    void clearCell(long start) {
        following.remove(start);
        hasChanged |= named.remove(start) != null || misplaced.containsKey(start);
    }

    void forget(Predicate<Cell> isGone) {
        following.values().removeIf(ran -> isGone.test(ran.cell()));
    }

    void follow(Relocation relocation) {
        relocation.moveKeys(named);
        relocation.moveKeys(following);
        hasChanged = isAnyNamed;
    }

    /** Brings {@link #misplaced} up to date, and says whether that has changed it. */
    public boolean review() {
        if (!hasChanged) {
            return false;
        }
        hasChanged = false;
        NavigableMap<Long, Cell> before = misplaced;
        misplaced = new TreeMap<>();
        following.forEach((start, ran) -> {
            if (!named.containsKey(start) && !at(start).equals(ran.packageName())) {
                misplaced.put(start, ran.cell());
            }
        });
        return !misplaced.equals(before);
    }

    /** The cells that a fresh run would put in another package than they ran in. */
    public NavigableMap<Long, Cell> misplaced() {
        return Collections.unmodifiableNavigableMap(misplaced);
    }
}
