package litmus.internal.journal;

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
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import litmus.internal.compile.Symbols;
import litmus.internal.journal.Journal.Dated;
import litmus.internal.source.PackageLines;
import litmus.internal.source.Part;
import org.jspecify.annotations.Nullable;

/** A session's definitions, imports and cells as they were at any moment. */
public final class Timeline {
    private final List<Dated> entries;
    private final Map<String, NavigableMap<Long, Optional<JournalEntry.Defined>>> definitions = new LinkedHashMap<>();
    private final Map<String, List<String>> idsByName = new HashMap<>();
    private final NavigableMap<Long, List<String>> imports = new TreeMap<>(Map.of(0L, List.of()));
    private final NavigableMap<Long, JournalCell> cells = new TreeMap<>();
    private final TreeSet<Long> resets = new TreeSet<>(Set.of(0L));
    private final Map<PartReference, Long> declared = new HashMap<>();
    private final Map<PartReference, Part> parts = new HashMap<>();
    private final Map<String, JournalCell> lastRunsById = new HashMap<>();

    private final Map<Long, JournalCell> lastRunsByPosition = new HashMap<>();
    private final Map<Long, Replay> replays = new HashMap<>();
    private final Map<Long, Integer> replayCounts = new HashMap<>();

    /** For each magic that ended without an error, the moment of its end by that of its call. */
    private final Map<Long, Long> returns = new HashMap<>();

    private String packageName = "";

    private record Replay(long codeMoment, Map<String, Long> declarations) {}

    public Timeline(List<Dated> entries) {
        this.entries = entries;
        entries.forEach(dated -> read(dated.moment(), dated.entry()));
    }

    private void read(long moment, JournalEntry entry) {
        if (entry instanceof JournalEntry.Defined defined) {
            if (!definitions.containsKey(defined.id())) {
                idsByName
                        .computeIfAbsent(Symbols.nameOf(defined.id()), name -> new ArrayList<>())
                        .add(defined.id());
            }
            definitions.computeIfAbsent(defined.id(), id -> new TreeMap<>()).put(moment, Optional.of(defined));
            declared.putIfAbsent(defined.part(), moment);
        } else if (entry instanceof JournalEntry.Dropped dropped && definitions.containsKey(dropped.id())) {
            requireNonNull(definitions.get(dropped.id())).put(moment, Optional.empty());
        } else if (entry instanceof JournalEntry.Imports now) {
            imports.put(moment, now.texts());
        } else if (entry instanceof JournalEntry.Closed) {
            definitions.values().forEach(each -> each.put(moment, Optional.empty()));
            imports.put(moment, List.of());
            resets.add(moment);
            packageName = "";
            lastRunsByPosition.clear();
        } else if (entry instanceof JournalEntry.CellBegan began) {
            cells.put(moment, new JournalCell(began.cell()));
            cellAt(moment).packageName = packageName;
            supersede(lastRunsByPosition.put(began.position(), cellAt(moment)));
            began.cell().id().ifPresent(id -> lastRunsById.put(id, cellAt(moment)));
        } else if (entry instanceof JournalEntry.CellDeleted deleted) {
            supersede(lastRunsById.get(deleted.id()));
        } else if (entry instanceof JournalEntry.CellEnded ended) {
            cellAt(moment).error = ended.error();
        } else if (entry instanceof JournalEntry.Called called) {
            cellAt(moment).isTestCell |= called.call().name().equalsIgnoreCase("%%test");
            packageName = PackageLines.namedBy(called.call()).orElse(packageName);
            cellAt(moment).packageName = packageName;
        } else if (entry instanceof JournalEntry.Returned returned) {
            returns.put(returned.called(), moment);
        }
    }

    private static void supersede(@Nullable JournalCell run) {
        if (run != null) {
            run.isSuperseded = true;
        }
    }

    /**
     * Makes up a moment just after {@code moment}, at which the methods and classes are those of {@code codeMoment}.
     *
     * @param declarations for each variable that the step names, the moment of the declaration that it means
     */
    long replayAt(long moment, long codeMoment, Map<String, Long> declarations) {
        long free = moment + replayCounts.merge(moment, 1, Integer::sum);
        replays.put(free, new Replay(codeMoment, declarations));
        return free;
    }

    public List<Dated> entries() {
        return entries;
    }

    /** The last moment at which the final definitions stand. */
    public long end() {
        return resets.last() - 1;
    }

    /** The moment of the last reset before this one, or 0. */
    public long lastReset(long moment) {
        return requireNonNull(resets.floor(moment));
    }

    public JournalCell cellAt(long moment) {
        return requireNonNull(cells.floorEntry(moment)).getValue();
    }

    long startOfCell(long moment) {
        return requireNonNull(cells.floorKey(moment));
    }

    /** The plain code that ran at this moment. */
    Action.Plain firstRunOf(JournalEntry.Ran ran, long moment) {
        Action.Ending ending = ran.failed() ? cellAt(moment).ending() : Action.Ending.WELL;
        return new Action.Plain(
                moment, part(ran.part()), ran.variable(), ran.mutability(), ran.usage(), ending, OptionalInt.empty());
    }

    /** When the magic that was called at this moment ended. Empty if it failed, or is still running. */
    public Optional<Long> returnOf(long called) {
        return Optional.ofNullable(returns.get(called));
    }

    public long endOfCell(long moment) {
        return Math.min(
                        requireNonNullElse(cells.higherKey(moment), Long.MAX_VALUE),
                        requireNonNull(resets.higher(moment)))
                - 1;
    }

    public List<JournalCell> cells() {
        return List.copyOf(cells.values());
    }

    public List<String> importsAt(long moment) {
        return requireNonNull(imports.floorEntry(
                        replays.containsKey(moment) ? replays.get(moment).codeMoment() : moment))
                .getValue();
    }

    public Optional<JournalEntry.Defined> at(String id, long moment) {
        Replay replay = replays.get(moment);
        if (replay != null) {
            // A variable that had another type at the step's place is not the one of today.
            Optional<JournalEntry.Defined> today = at(id, replay.codeMoment());
            return Optional.ofNullable(replay.declarations().get(id))
                    .flatMap(declared -> at(id, declared))
                    .filter(own -> today.filter(current -> current.type().equals(own.type()))
                            .isEmpty())
                    .or(() -> today);
        }
        return Optional.ofNullable(definitions.get(id))
                .map(each -> each.floorEntry(moment))
                .flatMap(Map.Entry::getValue);
    }

    public List<JournalEntry.Defined> allAt(long moment) {
        return definitions.keySet().stream()
                .flatMap(id -> at(id, moment).stream())
                .toList();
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
    public List<JournalEntry.Defined> reach(Set<String> ids, long moment, Predicate<JournalEntry.Defined> leadsOn) {
        Set<String> seen = new LinkedHashSet<>(new TreeSet<>(ids));
        List<JournalEntry.Defined> reached = new ArrayList<>();
        for (Deque<String> open = new ArrayDeque<>(seen); !open.isEmpty(); ) {
            String id = open.pop();
            if (Symbols.isCode(id)) {
                idsAmong(Set.of(Symbols.nameOf(id)), moment).stream()
                        .filter(seen::add)
                        .forEach(open::add);
            }
            at(id, moment).ifPresent(defined -> {
                reached.add(defined);
                if (leadsOn.test(defined)) {
                    new TreeSet<>(defined.uses()).stream().filter(seen::add).forEach(open::add);
                }
            });
        }
        return reached;
    }

    public List<JournalEntry.Defined> reach(Set<String> ids, long moment) {
        return reach(ids, moment, defined -> true);
    }

    /** When its text was first declared. */
    public long declared(JournalEntry.Defined defined) {
        return requireNonNull(declared.get(defined.part()));
    }

    public boolean isInTestCell(JournalEntry.Defined defined) {
        return cellAt(declared(defined)).isTestCell;
    }

    public Part part(PartReference reference) {
        return parts.computeIfAbsent(reference, PartReference::read);
    }

    public Part part(JournalEntry.Defined defined) {
        return part(defined.part());
    }

    public boolean is(Part.Kind kind, JournalEntry.Defined defined) {
        return part(defined).kind() == kind;
    }
}
