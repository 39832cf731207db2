package litmus.internal.document;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import litmus.internal.journal.JournalEntry;
import litmus.internal.replay.CellNames;
import litmus.internal.replay.Outline;
import litmus.internal.session.Cell;
import litmus.internal.session.Document;
import litmus.internal.session.Magic;
import litmus.result.Location;
import litmus.session.CellError;

/** The cells that a live notebook holds, beside those that its session has run. */
public final class KnownCells {
    private final Function<String, CellText> reader;
    private final Map<String, CellRunRecord> runs = new HashMap<>();
    private final Map<Integer, Cell> byNumber = new HashMap<>();
    /** The cells that have lost tests since they ran, so that their old text no longer makes them up to date. */
    private final Set<String> incomplete = new HashSet<>();

    /** For a cell that has run, whether the notebook has the same text. Comparing long texts again would take time. */
    private final Map<String, Boolean> isAsRun = new HashMap<>();

    private Map<String, Document.Entry> entries = Map.of();
    private final Map<String, CellText> texts = new HashMap<>();
    private long turn;
    private long rearrangedAt;
    private Optional<String> lastRun = Optional.empty();

    public KnownCells(Function<String, Optional<Magic>> magics, Predicate<String> isDefined) {
        this.reader = text -> new CellText(text, magics, isDefined);
    }

    public void hold(Document document) {
        Map<String, Document.Entry> before = entries;
        entries = new LinkedHashMap<>();
        document.cells().forEach(entry -> entries.put(entry.id(), entry));
        before.forEach((id, entry) -> {
            if (!entry.equals(entries.get(id))) {
                texts.remove(id);
                isAsRun.remove(id);
            }
        });
    }

    /** Takes note of a run, with its entries in the journal. */
    public void ran(Cell cell, Optional<CellError> error, List<JournalEntry> journal) {
        byNumber.putIfAbsent(cell.start().cell(), cell);
        cell.id().ifPresent(id -> {
            byNumber.put(cell.start().cell(), cell);
            runs.put(
                    id,
                    new CellRunRecord(
                            cell,
                            ++turn,
                            error.map(CellError::kind).filter(kind -> kind != CellError.Kind.RED_TESTS),
                            plainCodeOf(cell, journal)));
            incomplete.remove(id);
            isAsRun.remove(id);
            lastRun = cell.id();
        });
    }

    private static List<CellRunRecord.PlainUse> plainCodeOf(Cell cell, List<JournalEntry> journal) {
        List<CellRunRecord.PlainUse> found = new ArrayList<>();
        int line = 0;
        for (JournalEntry entry : journal) {
            Location place = entry instanceof JournalEntry.Ran ran
                    ? ran.part().source().locate(ran.part().leadStart())
                    : entry instanceof JournalEntry.Called called
                            ? called.call().location()
                            : Location.UNKNOWN;
            line = place.sourceName().equals(cell.start().sourceName()) ? Math.max(line, place.line()) : line;
            if (entry instanceof JournalEntry.Ran ran) {
                found.add(new CellRunRecord.PlainUse(
                        ran.usage(), ran.position() - Outline.startOfCell(ran.position()), line));
            }
        }
        return found;
    }

    public void rewritten(String id, String text) {
        runs.computeIfPresent(
                id,
                (key, run) -> new CellRunRecord(
                        new Cell(text, run.cell().start(), run.cell().id()), run.turn(), run.error(), run.plainCode()));
        isAsRun.remove(id);
    }

    public void forget(String id) {
        if (runs.remove(id) != null) {
            rearranged();
        }
    }

    /** For a reset. */
    public void forgetAll() {
        runs.clear();
        byNumber.clear();
    }

    /** Forgets the earlier runs that had other numbers. */
    public void keepOnlyNumbered(Set<Integer> numbers) {
        byNumber.keySet().retainAll(numbers);
    }

    /** Takes note that cells which have run have changed places. */
    public void rearranged() {
        rearrangedAt = ++turn;
    }

    public void lostTests(String id) {
        incomplete.add(id);
    }

    /** The ids of the cells that have run. */
    public Set<String> ranIds() {
        return Set.copyOf(runs.keySet());
    }

    public Optional<Cell> lastRunOf(String id) {
        return run(id).map(CellRunRecord::cell);
    }

    public boolean holds(String id) {
        return entries.containsKey(id);
    }

    /** Whether it has run, and the notebook now has another text for it. */
    public boolean isEdited(String id) {
        CellRunRecord run = runs.get(id);
        Document.Entry entry = entries.get(id);
        return run != null
                && entry != null
                && (incomplete.contains(id) || !isAsRun.computeIfAbsent(id, key -> hasTextOf(run.cell())));
    }

    /** Whether the notebook has this run's cell, with the text that ran. */
    boolean hasTextOf(Cell run) {
        return run.id()
                .map(entries::get)
                .filter(entry -> entry.text().stripTrailing().equals(run.text().stripTrailing()))
                .isPresent();
    }

    /** Whether a fresh run would run a text of this cell that the session has not. */
    boolean isPending(String id) {
        return runs.containsKey(id) ? isEdited(id) : !isSkipped(id);
    }

    /** Whether a fresh run leaves out this cell of the notebook. */
    boolean isSkipped(String id) {
        return requireNonNull(entries.get(id)).isSkipped();
    }

    /** The run that had this number in messages. */
    Optional<Cell> numbered(int number) {
        return Optional.ofNullable(byNumber.get(number));
    }

    Optional<CellRunRecord> run(String id) {
        return Optional.ofNullable(runs.get(id));
    }

    Optional<String> lastRun() {
        return lastRun;
    }

    /** In order. */
    Set<String> ids() {
        return entries.keySet();
    }

    /** Of a cell that the notebook holds. */
    CellText text(String id) {
        return texts.computeIfAbsent(
                id, key -> reader.apply(requireNonNull(entries.get(id)).text()));
    }

    /** As it last ran, or an empty text. */
    CellText ranText(String id) {
        return holds(id) && runs.containsKey(id) && !isEdited(id)
                ? text(id)
                : reader.apply(lastRunOf(id).map(Cell::text).orElse(""));
    }

    /** The cells that ran before one above them did, or before the order changed, unlike in a fresh run. */
    Set<String> overtaken() {
        Set<String> overtaken = new HashSet<>();
        long latest = rearrangedAt;
        for (String id : ids()) {
            CellRunRecord run = runs.get(id);
            if (run != null && run.turn() < latest) {
                overtaken.add(id);
            }
            latest = run == null ? latest : Math.max(latest, run.turn());
        }
        return overtaken;
    }

    /** The cells from the reset above this one up to the next reset. A session holds only one such stretch. */
    List<String> stretchOf(Optional<String> member) {
        List<String> stretch = new ArrayList<>();
        boolean hasMember = false;
        for (String id : ids()) {
            if (text(id).resets && hasMember) {
                break;
            } else if (text(id).resets) {
                stretch.clear();
            }
            stretch.add(id);
            hasMember |= member.equals(Optional.of(id));
        }
        return stretch;
    }

    /** How a message names it: by its number if it has run, and otherwise by its start. */
    String nameOf(String id) {
        return lastRunOf(id)
                .map(CellNames::of)
                .orElseGet(() -> "the cell “" + CellNames.firstLine(text(id).text) + "”");
    }
}
