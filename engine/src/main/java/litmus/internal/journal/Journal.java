package litmus.internal.journal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import litmus.internal.session.Cell;
import litmus.internal.session.Definition;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;
import litmus.internal.session.Session;
import litmus.session.SessionOptions;

/** What happened in a session, as entries that each have a moment. The runs of a test are kept with the test. */
public final class Journal {
    /** The moments between two entries are free, for a reader that must tell several replays of one entry apart. */
    public static final long GAP = 1 << 20;

    /** So many of the latest cell runs are never pruned. */
    public static final int RECENT_RUNS = 1_000;

    private final List<Dated> entries = new ArrayList<>();

    /** For a piece of plain code, the earlier ones that last changed the values which it found. All go by their moments. */
    private final Map<Long, Set<Long>> setUp = new HashMap<>();

    private int runs;
    private int runsAfterPruning = RECENT_RUNS;
    private long clock;

    /** An entry and its moment, which is not a time: moments only say what came first. */
    public record Dated(long moment, JournalEntry entry) {}

    /**
     * What a live session still has.
     *
     * @param steps the moments of the plain code that replay may run again
     */
    public record InUse(Set<Long> steps, List<TestRecord> tests, Function<MagicCall, Magic.Effect> effectOf) {}

    /** A session that keeps a journal. */
    public interface Owner {
        /** Every entry so far, and last the tests as they stand. */
        List<Dated> journal();

        SessionOptions options();

        /** The definitions that the resets of a headless run have dropped. */
        List<Definition> definitionsBeforeResets();

        /** With all that its cells have added. */
        List<Path> classPath();
    }

    public static List<Dated> of(Session session) {
        return ((Owner) session).journal();
    }

    /** Returns the entry's moment. */
    public long add(JournalEntry entry) {
        entries.add(new Dated(now(), entry));
        runs += entry instanceof JournalEntry.CellBegan ? 1 : 0;
        return clock;
    }

    /** Keeps the plain code at the moments {@code sources} for as long as that at {@code moment} is kept. */
    public void noteSetUp(long moment, Set<Long> sources) {
        if (!sources.isEmpty()) {
            setUp.put(moment, sources);
        }
    }

    /** Whether it has grown by a quarter since it was last pruned, which pays for reading it all. */
    public boolean isDueForPruning() {
        return runs > runsAfterPruning + runsAfterPruning / 4;
    }

    /** Drops the old entries that no export or saved file can need. Returns the moments that stay, with those of tests' runs. */
    public Set<Long> prune(InUse session, int recentRuns) {
        Set<Long> kept = NeededEntries.among(entries, setUp, session, recentRuns);
        setUp.keySet().retainAll(kept);
        entries.removeIf(dated -> !kept.contains(dated.moment()));
        runs = cells().size();
        runsAfterPruning = runs;
        return kept;
    }

    /** The cell of each run that it has, in order. */
    public List<Cell> cells() {
        return entries.stream()
                .flatMap(dated -> dated.entry() instanceof JournalEntry.CellBegan began
                        ? Stream.of(began.cell())
                        : Stream.empty())
                .toList();
    }

    /** Gives the entries since the last reset the positions that their cells have moved to. */
    public void relocate(LongUnaryOperator moved) {
        for (int at = entries.size() - 1; at >= 0 && !(entries.get(at).entry() instanceof JournalEntry.Closed); at--) {
            entries.set(
                    at,
                    new Dated(
                            entries.get(at).moment(), relocated(entries.get(at).entry(), moved)));
        }
    }

    private static JournalEntry relocated(JournalEntry entry, LongUnaryOperator moved) {
        if (entry instanceof JournalEntry.CellBegan began) {
            return new JournalEntry.CellBegan(began.cell(), moved.applyAsLong(began.position()));
        } else if (entry instanceof JournalEntry.Ran ran) {
            return new JournalEntry.Ran(
                    ran.part(),
                    ran.variable(),
                    ran.mutability(),
                    ran.usage(),
                    ran.failed(),
                    moved.applyAsLong(ran.position()));
        } else if (entry instanceof JournalEntry.Called called) {
            return new JournalEntry.Called(called.call(), called.target(), moved.applyAsLong(called.position()));
        }
        return entry;
    }

    /** The entries of the cell that is running or has just run. */
    public List<JournalEntry> ofLastCell() {
        List<JournalEntry> own = new ArrayList<>();
        for (int at = entries.size() - 1;
                at >= 0 && !(entries.get(at).entry() instanceof JournalEntry.CellBegan);
                at--) {
            own.add(entries.get(at).entry());
        }
        Collections.reverse(own);
        return own;
    }

    /** The plain code that ran at this moment. */
    public JournalEntry.Ran ranAt(long moment) {
        return (JournalEntry.Ran) entries.get(indexOf(moment)).entry();
    }

    /** Whether the cell whose plain code ran at this moment has run again since, or been deleted. */
    public boolean isSuperseded(long moment) {
        List<Dated> cells = entries.subList(0, indexOf(moment)).stream()
                .filter(dated -> dated.entry() instanceof JournalEntry.CellBegan)
                .toList();
        Optional<String> id = ((JournalEntry.CellBegan)
                        cells.get(cells.size() - 1).entry())
                .cell()
                .id();
        return id.isPresent()
                && entries.subList(indexOf(moment), entries.size()).stream()
                        .map(Dated::entry)
                        .anyMatch(later -> (later instanceof JournalEntry.CellBegan began
                                        && began.cell().id().equals(id))
                                || (later instanceof JournalEntry.CellDeleted deleted
                                        && deleted.id().equals(id.get())));
    }

    /** Puts an initializer in the place of the expression that ran at this moment. Its variable has just been defined. */
    public void makeDeclaration(long moment, JournalEntry.Ran initializer) {
        JournalEntry variable = entries.stream()
                .map(Dated::entry)
                .filter(entry -> entry instanceof JournalEntry.Defined defined
                        && defined.part().equals(initializer.part()))
                .findFirst()
                .orElseThrow();
        entries.set(indexOf(moment), new Dated(moment, initializer));
        entries.add(indexOf(moment), new Dated(moment - 1, variable));
    }

    private int indexOf(long moment) {
        return Collections.binarySearch(
                entries, new Dated(moment, entries.get(0).entry()), Comparator.comparingLong(Dated::moment));
    }

    /** Later than every moment so far. */
    public long now() {
        return clock += GAP;
    }

    /** The entries, followed by one that is not kept. */
    public List<Dated> endingIn(JournalEntry last) {
        List<Dated> all = new ArrayList<>(entries);
        all.add(new Dated(now(), last));
        return all;
    }
}
