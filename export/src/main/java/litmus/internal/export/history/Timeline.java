package litmus.internal.export.history;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import litmus.internal.compile.Symbols;
import litmus.internal.journal.Journal.Dated;
import litmus.internal.journal.JournalEntry;
import litmus.internal.journal.PartReference;
import litmus.internal.source.Part;
import org.jspecify.annotations.Nullable;

/** A session's definitions, imports and cells as they were at any moment. */
public final class Timeline {
    private final List<Dated> facts;
    private final Map<String, NavigableMap<Long, Optional<JournalEntry.Defined>>> history = new LinkedHashMap<>();
    private final Map<String, List<String>> idsByName = new HashMap<>();
    private final NavigableMap<Long, List<String>> imports = new TreeMap<>(Map.of(0L, List.of()));
    private final NavigableMap<Long, JournalCell> cells = new TreeMap<>();
    private final TreeSet<Long> closings = new TreeSet<>(Set.of(0L));
    private final Map<PartReference, Long> declared = new HashMap<>();
    private final Map<PartReference, Part> parts = new HashMap<>();
    private final Map<String, JournalCell> lastRuns = new HashMap<>();

    private final Map<Long, JournalCell> lastRunAt = new HashMap<>();
    private final Map<Long, ReplayView> replays = new HashMap<>();
    private final Map<Long, Integer> replayCounts = new HashMap<>();

    private record ReplayView(long view, Map<String, Long> declarations) {}

    Timeline(List<Dated> facts) {
        this.facts = facts;
        facts.forEach(dated -> read(dated.moment(), dated.fact()));
    }

    private void read(long moment, JournalEntry fact) {
        if (fact instanceof JournalEntry.Defined defined) {
            if (!history.containsKey(defined.id())) {
                idsByName
                        .computeIfAbsent(Symbols.nameOf(defined.id()), name -> new ArrayList<>())
                        .add(defined.id());
            }
            history.computeIfAbsent(defined.id(), id -> new TreeMap<>()).put(moment, Optional.of(defined));
            declared.putIfAbsent(defined.passage(), moment);
        } else if (fact instanceof JournalEntry.Dropped dropped && history.containsKey(dropped.id())) {
            requireNonNull(history.get(dropped.id())).put(moment, Optional.empty());
        } else if (fact instanceof JournalEntry.Imports now) {
            imports.put(moment, now.texts());
        } else if (fact instanceof JournalEntry.Closed) {
            history.values().forEach(each -> each.put(moment, Optional.empty()));
            imports.put(moment, List.of());
            closings.add(moment);
            lastRunAt.clear();
        } else if (fact instanceof JournalEntry.CellBegan began) {
            cells.put(moment, new JournalCell(began.cell()));
            supersede(lastRunAt.put(began.position(), cellAt(moment)));
            began.cell().id().ifPresent(id -> lastRuns.put(id, cellAt(moment)));
        } else if (fact instanceof JournalEntry.CellDeleted deleted) {
            supersede(lastRuns.get(deleted.id()));
        } else if (fact instanceof JournalEntry.CellEnded ended) {
            cellAt(moment).error = ended.error();
        } else if (fact instanceof JournalEntry.Called called) {
            cellAt(moment).isTestCell |= called.call().name().equalsIgnoreCase("%%test");
        }
    }

    private static void supersede(@Nullable JournalCell run) {
        if (run != null) {
            run.isSuperseded = true;
        }
    }

    /**
     * A new moment just after {@code moment}, for a run of a step on the methods and classes of another.
     *
     * @param declarations for each variable that the step names, the moment of the declaration that it means
     */
    long replayAt(long moment, long view, Map<String, Long> declarations) {
        long free = moment + replayCounts.merge(moment, 1, Integer::sum);
        replays.put(free, new ReplayView(view, declarations));
        return free;
    }

    List<Dated> facts() {
        return facts;
    }

    /** The last moment at which the final definitions stand. */
    public long end() {
        return closings.last() - 1;
    }

    /** The moment of the last reset before this one, or 0. */
    long lastReset(long moment) {
        return requireNonNull(closings.floor(moment));
    }

    public JournalCell cellAt(long moment) {
        return requireNonNull(cells.floorEntry(moment)).getValue();
    }

    long endOfCell(long moment) {
        return Math.min(
                        requireNonNullElse(cells.higherKey(moment), Long.MAX_VALUE),
                        requireNonNull(closings.higher(moment)))
                - 1;
    }

    List<JournalCell> cells() {
        return List.copyOf(cells.values());
    }

    public List<String> importsAt(long moment) {
        return requireNonNull(imports.floorEntry(
                        replays.containsKey(moment) ? replays.get(moment).view() : moment))
                .getValue();
    }

    public Optional<JournalEntry.Defined> at(String id, long moment) {
        ReplayView replay = replays.get(moment);
        if (replay != null) {
            // A variable that had another type at the step's place is not the one of today.
            Optional<JournalEntry.Defined> today = at(id, replay.view());
            return Optional.ofNullable(replay.declarations().get(id))
                    .flatMap(declared -> at(id, declared))
                    .filter(own -> today.filter(current -> current.type().equals(own.type()))
                            .isEmpty())
                    .or(() -> today);
        }
        return Optional.ofNullable(history.get(id))
                .map(each -> each.floorEntry(moment))
                .flatMap(Map.Entry::getValue);
    }

    public List<JournalEntry.Defined> allAt(long moment) {
        return history.keySet().stream().flatMap(id -> at(id, moment).stream()).toList();
    }

    public List<JournalEntry.Defined> named(String name, long moment) {
        return idsByName.getOrDefault(name, List.of()).stream()
                .flatMap(id -> at(id, moment).stream())
                .toList();
    }

    /** For code that was never compiled on its own: every definition that one of its words could mean. */
    public Set<String> idsAmong(Set<String> words, long moment) {
        Set<String> ids = new TreeSet<>();
        words.forEach(word -> named(word, moment).forEach(defined -> ids.add(defined.id())));
        return ids;
    }

    /** The definitions that these lead to, going on only from those that {@code leadsOn} accepts. */
    List<JournalEntry.Defined> reach(Set<String> ids, long moment, Predicate<JournalEntry.Defined> leadsOn) {
        Set<String> seen = new LinkedHashSet<>(new TreeSet<>(ids));
        List<JournalEntry.Defined> reached = new ArrayList<>();
        for (Deque<String> open = new ArrayDeque<>(seen); !open.isEmpty(); ) {
            at(open.pop(), moment).ifPresent(defined -> {
                reached.add(defined);
                if (leadsOn.test(defined)) {
                    new TreeSet<>(defined.uses()).stream().filter(seen::add).forEach(open::add);
                }
            });
        }
        return reached;
    }

    List<JournalEntry.Defined> reach(Set<String> ids, long moment) {
        return reach(ids, moment, defined -> true);
    }

    /** When its text was first declared. */
    public long declared(JournalEntry.Defined defined) {
        return requireNonNull(declared.get(defined.passage()));
    }

    public boolean isInTestCell(JournalEntry.Defined defined) {
        return cellAt(declared(defined)).isTestCell;
    }

    Part part(PartReference passage) {
        return parts.computeIfAbsent(passage, PartReference::read);
    }

    public Part part(JournalEntry.Defined defined) {
        return part(defined.passage());
    }

    boolean is(Part.Kind kind, JournalEntry.Defined defined) {
        return part(defined).kind() == kind;
    }
}
