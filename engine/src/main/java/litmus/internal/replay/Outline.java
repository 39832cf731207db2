package litmus.internal.replay;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import litmus.internal.compile.Usage;
import litmus.internal.session.Cell;

/**
 * The order of the notebook's cells, its chapters, and where its methods and classes are declared. A cell keeps the
 * place that it had when it first ran, until the front end gives an order. A position is a cell's place in its upper half and a count within that cell in
 * its lower half, so positions compare as the text reads.
 */
public final class Outline {
    static final long CELL = 1L << 32;

    private final Map<String, Long> cellStarts = new HashMap<>();
    private final NavigableSet<Long> scopes = new TreeSet<>();
    private final Map<String, NavigableMap<Long, Cell>> declarations = new HashMap<>();
    private final NavigableMap<Long, String> declaredIds = new TreeMap<>();
    /** The position of the declaration that is in force, by id. */
    private final Map<String, Long> inForce = new HashMap<>();

    /** By the positions of their declarations. */
    private final NavigableMap<Long, Version> versions = new TreeMap<>();

    /** The cells that have a place, and that the notebook no longer holds. */
    private final Set<String> gone = new HashSet<>();

    private final PackagePlaces packages = new PackagePlaces();

    private long lastStart;
    private long position;
    private Cell running = Cell.of("", 0);

    /** A method or a class as one cell declared it, with a stamp of its text. */
    record Version(long stamp, Usage usage) {}

    public static long startOfCell(long position) {
        return position & -CELL;
    }

    public static long endOfCell(long position) {
        return position | (CELL - 1);
    }

    /** The start of this cell. A cell that has not run before comes after all the others. */
    long placeOf(Cell cell) {
        cell.id().ifPresent(gone::remove);
        return cell.id()
                .map(id -> cellStarts.computeIfAbsent(id, unused -> lastStart += CELL))
                .orElseGet(() -> lastStart += CELL);
    }

    /** The start of a cell that has run or been arranged. It keeps its place when deleted, as the user may undo that. */
    Optional<Long> placeOf(String cellId) {
        return Optional.ofNullable(cellStarts.get(cellId));
    }

    /** As {@link #placeOf(String)}, for a cell that is known to have one. */
    public long startOf(String cellId) {
        return placeOf(cellId).orElseThrow();
    }

    /** Puts these cells in this order, and any other behind the cell that it followed. Empty if none had to move. */
    Optional<Relocation> arrange(List<String> cellIds) {
        if (!cellIds.isEmpty()) {
            gone.addAll(cellStarts.keySet());
            cellIds.forEach(gone::remove);
        }
        int[] places = cellIds.stream()
                .mapToInt(id -> (int) (cellStarts.computeIfAbsent(id, unused -> lastStart += CELL) / CELL))
                .toArray();
        if (IntStream.range(1, places.length).allMatch(at -> places[at - 1] < places[at])) {
            return Optional.empty();
        }
        BitSet named = new BitSet();
        IntStream.of(places).forEach(named::set);
        long[] newStarts = new long[(int) (lastStart / CELL) + 1];
        long next = 0;
        for (int first : IntStream.concat(IntStream.of(0), IntStream.of(places)).toArray()) {
            for (int place = first; place == first || (place < newStarts.length && !named.get(place)); place++) {
                newStarts[place] = CELL * next++;
            }
        }
        Relocation relocation = new Relocation(newStarts);
        follow(relocation);
        return Optional.of(relocation);
    }

    void forget(String cellId) {
        gone.add(cellId);
    }

    /** The number that a fresh run would give the cell of this position. */
    long numberOf(long at) {
        return at / CELL
                - gone.stream()
                        .filter(id -> cellStarts.getOrDefault(id, at) < startOfCell(at))
                        .count();
    }

    private void follow(Relocation relocation) {
        cellStarts.replaceAll((id, start) -> relocation.of(start));
        List<Long> movedScopes = scopes.stream().map(relocation::of).toList();
        scopes.clear();
        scopes.addAll(movedScopes);
        declarations.values().forEach(relocation::moveKeys);
        relocation.moveKeys(declaredIds);
        relocation.moveKeys(versions);
        packages.follow(relocation);
        inForce.replaceAll((id, at) -> relocation.of(at));
        position = relocation.of(position);
    }

    /** For work between two cells that concerns every chapter, since none is closed from up here. */
    public void moveToTop() {
        position = 0;
    }

    /** Positions are handed out within this cell from now on. */
    void moveTo(long newPosition, Cell cell) {
        position = newPosition;
        running = cell;
    }

    /** For tests that are run when no cell is. */
    void moveToEnd() {
        position = Math.max(position, endOfCell(lastStart) - 1);
    }

    public PackagePlaces packages() {
        return packages;
    }

    void clearCell(long start) {
        packages.clearCell(start);
        scopes.subSet(start, endOfCell(start)).clear();
        Map<Long, String> own = declaredIds.subMap(start, endOfCell(start));
        own.forEach((at, id) -> declarationsOf(id).remove(at));
        own.clear();
        versions.subMap(start, endOfCell(start)).clear();
    }

    long next() {
        return ++position;
    }

    /** Where the running cell has got to. */
    public long position() {
        return position;
    }

    public Cell running() {
        return running;
    }

    void addScope() {
        scopes.add(next());
    }

    public int scopeCount() {
        return scopes.size();
    }

    /** How many chapters end above this position. */
    public int chapterOf(long at) {
        return scopes.headSet(at).size();
    }

    void declared(String id) {
        declarations.computeIfAbsent(id, key -> new TreeMap<>()).put(next(), running);
        declaredIds.put(position, id);
        inForce.put(id, position);
    }

    /** Takes note of what the declaration that is in force has been compiled to. */
    void compiled(String id, Version version) {
        if (id.equals(declaredIds.get(declaredAt(id)))) {
            versions.put(declaredAt(id), version);
        }
    }

    /** The last declaration of a method or a class above this position. */
    Optional<Version> versionAt(String id, long at) {
        return Optional.ofNullable(declarationsOf(id).floorKey(at)).map(versions::get);
    }

    /** Forgets what it knows of cells that can never run again, other than these and what gives a chapter its definitions. */
    public void keepOnly(Set<Cell> cells) {
        Predicate<Cell> isGone = cell -> cell.id().isEmpty() && !cells.contains(cell);
        packages.forget(isGone);
        declarations.forEach((id, places) -> {
            for (long at : List.copyOf(places.keySet())) {
                Long next = places.higherKey(at);
                if (isGone.test(requireNonNull(places.get(at)))
                        && at != places.firstKey()
                        && at != declaredAt(id)
                        && next != null
                        && isSameChapter(at, next)) {
                    places.remove(at);
                    declaredIds.remove(at);
                    versions.remove(at);
                }
            }
        });
    }

    public boolean isSameChapter(long first, long second) {
        return endOfChapter(first) == endOfChapter(second);
    }

    /** Whether a {@code %scope} stands between this position and the running cell, further down. */
    public boolean isClosed(long at) {
        return endOfChapter(at) <= position;
    }

    public long endOfChapter(long at) {
        return requireNonNullElse(scopes.ceiling(at), Long.MAX_VALUE);
    }

    /** Where a test that waits for what is declared at this position gets to run. */
    long whenSettled(long at) {
        return Math.min(endOfCell(at), endOfChapter(at));
    }

    /** Whether a method or a class is declared below this position, in its cell. */
    boolean declaresAfter(long at) {
        return !declaredIds.subMap(at, endOfCell(at)).isEmpty();
    }

    /** The position of the first declaration of a method or a class, or 0. */
    long firstDeclared(String id) {
        return declarationsOf(id).isEmpty() ? 0 : declarationsOf(id).firstKey();
    }

    /** The positions that {@link #firstDeclared} and {@link #declaredAt} give, for all methods and classes. */
    Stream<Long> firstAndCurrentDeclarations() {
        return inForce.keySet().stream().flatMap(id -> Stream.of(firstDeclared(id), declaredAt(id)));
    }

    /** The position of the declaration that is in force, or 0. */
    public long declaredAt(String id) {
        return inForce.getOrDefault(id, 0L);
    }

    /** The last declaration of a method or a class that the chapter of this position has, its own or inherited. */
    Optional<Map.Entry<Long, Cell>> declarationFor(String id, long at) {
        return Optional.ofNullable(declarationsOf(id).floorEntry(endOfChapter(at)));
    }

    /** Whether the definition that is in force is another chapter's, and so not what the name means at this position. */
    public boolean isOfAnotherChapter(String id, long at) {
        long current = declaredAt(id);
        return !scopes.isEmpty()
                && current != 0
                && (current > endOfChapter(at)
                        || declarationFor(id, at)
                                .filter(own -> own.getKey() > endOfChapter(current))
                                .isPresent());
    }

    /** The cells that declare a method or a class, by the positions of their declarations. */
    public NavigableMap<Long, Cell> declarationsOf(String id) {
        return declarations.getOrDefault(id, Collections.emptyNavigableMap());
    }
}
