package litmus.export.story;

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
import litmus.compile.Symbols;
import litmus.journal.Fact;
import litmus.journal.Journal.Dated;
import litmus.journal.Passage;
import litmus.source.Part;
import org.jspecify.annotations.Nullable;

/** A session's definitions, imports and cells as they were at any moment. */
public final class Timeline {
    private final List<Dated> facts;
    private final Map<String, NavigableMap<Long, Optional<Fact.Defined>>> history = new LinkedHashMap<>();
    private final Map<String, List<String>> idsByName = new HashMap<>();
    private final NavigableMap<Long, List<String>> imports = new TreeMap<>(Map.of(0L, List.of()));
    private final NavigableMap<Long, CellRun> cells = new TreeMap<>();
    private final TreeSet<Long> closings = new TreeSet<>(Set.of(0L));
    private final Map<Passage, Long> declared = new HashMap<>();
    private final Map<Passage, Part> parts = new HashMap<>();
    private final Map<String, CellRun> lastRuns = new HashMap<>();

    private final Map<Long, CellRun> lastRunAt = new HashMap<>();
    private final Map<Long, ReplayView> replays = new HashMap<>();
    private final Map<Long, Integer> replayCounts = new HashMap<>();

    private record ReplayView(long view, Map<String, Long> declarations) {}

    Timeline(List<Dated> facts) {
        this.facts = facts;
        facts.forEach(dated -> read(dated.moment(), dated.fact()));
    }

    private void read(long moment, Fact fact) {
        if (fact instanceof Fact.Defined defined) {
            if (!history.containsKey(defined.id())) {
                idsByName
                        .computeIfAbsent(Symbols.nameOf(defined.id()), name -> new ArrayList<>())
                        .add(defined.id());
            }
            history.computeIfAbsent(defined.id(), id -> new TreeMap<>()).put(moment, Optional.of(defined));
            declared.putIfAbsent(defined.passage(), moment);
        } else if (fact instanceof Fact.Dropped dropped && history.containsKey(dropped.id())) {
            requireNonNull(history.get(dropped.id())).put(moment, Optional.empty());
        } else if (fact instanceof Fact.Imports now) {
            imports.put(moment, now.texts());
        } else if (fact instanceof Fact.Closed) {
            history.values().forEach(each -> each.put(moment, Optional.empty()));
            imports.put(moment, List.of());
            closings.add(moment);
            lastRunAt.clear();
        } else if (fact instanceof Fact.CellBegan began) {
            cells.put(moment, new CellRun(began.cell()));
            supersede(lastRunAt.put(began.position(), cellAt(moment)));
            began.cell().id().ifPresent(id -> lastRuns.put(id, cellAt(moment)));
        } else if (fact instanceof Fact.CellDeleted deleted) {
            supersede(lastRuns.get(deleted.id()));
        } else if (fact instanceof Fact.CellEnded ended) {
            cellAt(moment).error = ended.error();
        } else if (fact instanceof Fact.Called called) {
            cellAt(moment).isTestCell |= called.call().name().equalsIgnoreCase("%%test");
        }
    }

    private static void supersede(@Nullable CellRun run) {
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

    public CellRun cellAt(long moment) {
        return requireNonNull(cells.floorEntry(moment)).getValue();
    }

    long endOfCell(long moment) {
        return Math.min(
                        requireNonNullElse(cells.higherKey(moment), Long.MAX_VALUE),
                        requireNonNull(closings.higher(moment)))
                - 1;
    }

    List<CellRun> cells() {
        return List.copyOf(cells.values());
    }

    public List<String> importsAt(long moment) {
        return requireNonNull(imports.floorEntry(
                        replays.containsKey(moment) ? replays.get(moment).view() : moment))
                .getValue();
    }

    public Optional<Fact.Defined> at(String id, long moment) {
        ReplayView replay = replays.get(moment);
        if (replay != null) {
            // A variable that had another type at the step's place is not the one of today.
            Optional<Fact.Defined> today = at(id, replay.view());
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

    public List<Fact.Defined> allAt(long moment) {
        return history.keySet().stream().flatMap(id -> at(id, moment).stream()).toList();
    }

    public List<Fact.Defined> named(String name, long moment) {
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
    List<Fact.Defined> reach(Set<String> ids, long moment, Predicate<Fact.Defined> leadsOn) {
        Set<String> seen = new LinkedHashSet<>(new TreeSet<>(ids));
        List<Fact.Defined> reached = new ArrayList<>();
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

    List<Fact.Defined> reach(Set<String> ids, long moment) {
        return reach(ids, moment, defined -> true);
    }

    /** When its text was first declared. */
    public long declared(Fact.Defined defined) {
        return requireNonNull(declared.get(defined.passage()));
    }

    public boolean isInTestCell(Fact.Defined defined) {
        return cellAt(declared(defined)).isTestCell;
    }

    Part part(Passage passage) {
        return parts.computeIfAbsent(passage, Passage::read);
    }

    public Part part(Fact.Defined defined) {
        return part(defined.passage());
    }

    boolean is(Part.Kind kind, Fact.Defined defined) {
        return part(defined).kind() == kind;
    }
}
