package litmus.internal.replay;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import litmus.internal.session.Cell;

/** The steps that write one file, and whose work it holds now. A <em>place</em> is the position of a step that uses the file. */
final class FileWrites {
    private static final long NOWHERE = Long.MAX_VALUE;

    private final NavigableMap<Long, Writer> writers = new TreeMap<>();
    private long lastReplacedAt;
    private long lastChangedAt;

    /** From here on, the file holds something that no fresh run writes, such as the work of a step that has been deleted. */
    private long leftoverAt = NOWHERE;

    private record Writer(Cell cell, boolean isTest, boolean changedIt, boolean replacedIt) {}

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
        writers.put(at, new Writer(step.cell(), step.isTest(), changedIt, changedIt && !step.adds()));
    }

    /** For the steps from one position up to another, which is not included. What they wrote stays in the file. */
    void forget(long from, long to) {
        Map<Long, Writer> gone = writers.subMap(from, to);
        gone.forEach((at, writer) -> {
            if (writer.changedIt() && lastReplacedAt <= at && at <= lastChangedAt) {
                leftoverAt = Math.min(leftoverAt, at);
            }
        });
        gone.clear();
    }

    void follow(Relocation relocation) {
        relocation.moveKeys(writers);
        lastReplacedAt = relocation.of(lastReplacedAt);
        lastChangedAt = relocation.of(lastChangedAt);
        leftoverAt = relocation.of(leftoverAt);
    }

    /** Whether a fresh run would have made the file anew above this place, and so have been rid of something that it holds. */
    boolean hasLeftoverAbove(long place) {
        return leftoverAt < place
                && writers.headMap(place, false).values().stream().anyMatch(Writer::replacedIt);
    }

    boolean isAmissFor(long place) {
        return needsCellsFor(place) || testsToRunFor(place).findAny().isPresent();
    }

    /**
     * Whether the file is not as a fresh run leaves it here, and plain code or a magic has a part in that. A file that nothing above
     * makes is one that a fresh run would find as it is, too.
     */
    boolean needsCellsFor(long place) {
        return (isSpoiltFor(place) || undoneAbove(place).anyMatch(at -> !isTest(at))) && !areAllTestsAbove(place);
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
        return isSpoiltFor(place) ? makersFor(place) : undoneAbove(place);
    }

    /** The positions of the steps whose work a fresh run finds in the file here: the last to replace it, and those that add to it. */
    Stream<Long> makersFor(long place) {
        for (Map.Entry<Long, Writer> each :
                writers.headMap(place, false).descendingMap().entrySet()) {
            if (each.getValue().replacedIt()) {
                return changersAmong(writers.subMap(each.getKey(), place));
            }
        }
        return Stream.empty();
    }

    private boolean isSpoiltFor(long place) {
        return lastChangedAt >= place || hasLeftoverAbove(place);
    }

    /** The steps whose work a step above them has since written over. */
    private Stream<Long> undoneAbove(long place) {
        return lastChangedAt < place
                ? changersAmong(writers.subMap(lastChangedAt, false, place, false))
                : Stream.empty();
    }

    private boolean areAllTestsAbove(long place) {
        return writers.headMap(place, false).values().stream().allMatch(Writer::isTest);
    }

    private boolean isTest(long at) {
        return requireNonNull(writers.get(at)).isTest();
    }

    private static Stream<Long> changersAmong(Map<Long, Writer> writers) {
        return writers.entrySet().stream()
                .filter(each -> each.getValue().changedIt())
                .map(Map.Entry::getKey);
    }
}
