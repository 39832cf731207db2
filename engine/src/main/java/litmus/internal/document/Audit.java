package litmus.internal.document;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import litmus.internal.definition.Definitions;
import litmus.internal.replay.NotebookState;
import litmus.internal.replay.Outline;
import litmus.internal.session.Doubt;
import litmus.internal.suite.TestEntry;

/** One look at a notebook beside its session. It holds until either changes. */
public final class Audit {
    final KnownCells cells;
    final NotebookState state;
    final Definitions definitions;
    final OrderFaults orderFaults;
    /** By id, in the notebook's order. */
    final Map<String, UnsettledCell> unsettled = new LinkedHashMap<>();

    final Set<String> overtaken;

    private final boolean hasMoves;
    private final NavigableSet<Long> resets = new TreeSet<>();
    /** The last position of each chapter that the notebook's text ends, whether or not that has run. */
    private final NavigableSet<Long> chapterEnds = new TreeSet<>();

    private final Map<ChapterDoubtFinder.Chapter, ChapterDoubtFinder> chapters = new HashMap<>();
    private final Map<TestEntry, Optional<Doubt>> doubts = new HashMap<>();

    /** With {@code hasMoves}, cells have changed places since the tests that were due last ran. */
    public Audit(KnownCells cells, NotebookState state, Definitions definitions, boolean hasMoves) {
        this.cells = cells;
        this.state = state;
        this.definitions = definitions;
        this.hasMoves = hasMoves;
        this.orderFaults = new OrderFaults(cells, state, definitions.graph());
        this.overtaken = cells.overtaken();
        UnsettledCell.among(cells, overtaken, state.outline()).forEach(cell -> unsettled.put(cell.id(), cell));
        for (String id : cells.ids()) {
            CellText text = cells.text(id);
            if (text.resets) {
                resets.add(startOf(id));
                chapterEnds.add(startOf(id) - 1);
            } else if (text.endsChapter && unsettled.containsKey(id)) {
                chapterEnds.add(text.startsChapter ? startOf(id) - 1 : Outline.endOfCell(startOf(id)));
            }
        }
    }

    /** For a test that has a result. */
    public Optional<Doubt> of(TestEntry test) {
        return doubts.computeIfAbsent(
                test,
                key -> chapterAt(test.step().position())
                        .of(test)
                        .or(() -> Optional.of(Doubt.of("cells have changed places since it ran"))
                                .filter(doubt -> hasMoves && test.isDue())));
    }

    /** Why a cell's own output is not about the text that it has now. */
    public Optional<Doubt> ofOutput(String cellId) {
        return Optional.ofNullable(unsettled.get(cellId))
                .filter(cell -> cells.isEdited(cellId))
                .map(UnsettledCell::doubt);
    }

    long startOf(String cellId) {
        return state.outline().startOf(cellId);
    }

    private ChapterDoubtFinder chapterAt(long position) {
        long end = Math.min(
                state.outline().endOfChapter(position),
                requireNonNullElse(chapterEnds.ceiling(position), Long.MAX_VALUE));
        return chapters.computeIfAbsent(
                new ChapterDoubtFinder.Chapter(requireNonNullElse(resets.floor(position), 0L), end),
                chapter -> new ChapterDoubtFinder(this, chapter));
    }
}
