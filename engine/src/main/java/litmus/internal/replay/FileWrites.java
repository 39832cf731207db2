package litmus.internal.replay;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import litmus.internal.session.Cell;

/** The steps that write one file, and whose work it holds now. A <em>place</em> is the position of a step that uses the file. */
final class FileWrites {
    private static final long NOWHERE = Long.MAX_VALUE;

    private final NavigableMap<Long, Writer> writers = new TreeMap<>();

    /** The positions of those that did change it when they last ran. Many only name it, as they read it. */
    private final NavigableSet<Long> changers = new TreeSet<>();

    private long lastReplacedAt;
    private long lastChangedAt;

    /** From here on, the file holds something that no fresh run writes, such as the work of a step that has been deleted. */
    private long leftoverAt = NOWHERE;

    private record Writer(Cell cell, boolean isTest, boolean replacedIt) {}

    void add(WritingStep step, boolean changedIt) {
        long at = step.position();
        // Set-up that has run again and had nothing to do is content with the file as it is.
        if (changedIt || (!step.isTest() && at < lastChangedAt)) {
            if (changedIt && !step.adds()) {
                lastReplacedAt = at;
                leftoverAt = NOWHERE;
            } else if (at <= lastChangedAt || undoneAbove(at).findAny().isPresent()) {
                leftoverAt = Math.min(leftoverAt, at);
            }
            lastChangedAt = at;
        }
        writers.put(at, new Writer(step.cell(), step.isTest(), changedIt && !step.adds()));
        if (changedIt) {
            changers.add(at);
        } else {
            changers.remove(at);
        }
    }

    /** For the steps from one position up to another, which is not included. What they wrote stays in the file. */
    void forget(long from, long to) {
        Set<Long> gone = changers.subSet(from, to);
        gone.stream()
                .filter(at -> lastReplacedAt <= at && at <= lastChangedAt)
                .forEach(at -> leftoverAt = Math.min(leftoverAt, at));
        gone.clear();
        writers.subMap(from, to).clear();
    }

    void follow(Relocation relocation) {
        relocation.moveKeys(writers);
        List<Long> moved = changers.stream().map(relocation::of).toList();
        changers.clear();
        changers.addAll(moved);
        lastReplacedAt = relocation.of(lastReplacedAt);
        lastChangedAt = relocation.of(lastChangedAt);
        leftoverAt = relocation.of(leftoverAt);
    }

    /** Whether a fresh run would have made the file anew above this place, and so have been rid of something that it holds. */
    boolean hasLeftoverAbove(long place) {
        return leftoverAt < place && lastReplacerAbove(place).isPresent();
    }

    boolean isAmissFor(long place) {
        return needsCellsFor(place) || testsToRunFor(place).findAny().isPresent();
    }

    /**
     * Whether the file is not as a fresh run leaves it here, and plain code or a magic has a part in that. A file that nothing above
     * makes is one that a fresh run would find as it is, too.
     */
    boolean needsCellsFor(long place) {
        return (isSpoiltFor(place)
                        || undoneAbove(place).anyMatch(at -> !writerAt(at).isTest()))
                && !areAllTestsAbove(place);
    }

    /** Those that write the file, by their starts. */
    NavigableMap<Long, Cell> cellsAbove(long place) {
        NavigableMap<Long, Cell> cells = new TreeMap<>();
        writers.headMap(place, false).forEach((at, writer) -> cells.put(Outline.startOfCell(at), writer.cell()));
        return cells;
    }

    /** The positions of the tests that must run again for the file to be as a fresh run leaves it here, if that is enough. */
    Stream<Long> testsToRunFor(long place) {
        if (needsCellsFor(place)) {
            return Stream.empty();
        }
        return isSpoiltFor(place)
                ? lastReplacerAbove(place).stream().flatMap(first -> changers.subSet(first, place).stream())
                : undoneAbove(place);
    }

    /** The position of the last step that changes the file for this place in a fresh run. */
    Stream<Long> lastChangerAbove(long place) {
        return Stream.ofNullable(changers.lower(place));
    }

    private Optional<Long> lastReplacerAbove(long place) {
        return changers.headSet(place, false).descendingSet().stream()
                .filter(at -> writerAt(at).replacedIt())
                .findFirst();
    }

    private boolean isSpoiltFor(long place) {
        return lastChangedAt >= place || hasLeftoverAbove(place);
    }

    /** The steps whose work a step above them has since written over. */
    private Stream<Long> undoneAbove(long place) {
        return lastChangedAt < place ? changers.subSet(lastChangedAt, false, place, false).stream() : Stream.empty();
    }

    private boolean areAllTestsAbove(long place) {
        return writers.headMap(place, false).values().stream().allMatch(Writer::isTest);
    }

    private Writer writerAt(long position) {
        return requireNonNull(writers.get(position));
    }
}
