package litmus.definition;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.compile.Symbols;
import litmus.compile.Usage;
import litmus.definition.Declared.Computation;
import litmus.definition.Reach.Obstacle;
import litmus.result.Location;
import litmus.result.Status;
import litmus.source.Part;

/**
 * What depends on what. Code leads to the definitions that it names. A variable leads to its type and to the code that
 * its value was computed with, which is how an implementation behind an interface is found.
 */
public final class Graph {
    private final Registry registry;

    Graph(Registry registry) {
        this.registry = registry;
    }

    /** The present values of the {@code ignored} variables do not matter. */
    public Reach reach(Set<String> uses, Set<String> ignored) {
        Set<String> ids = new TreeSet<>(paths(uses, ignored).keySet());
        Map<String, Origin> variables = new HashMap<>();
        List<Obstacle> obstacles = new ArrayList<>();
        for (String id : ids) {
            Declared declared = registry.withId(id);
            if (declared != null && declared.kind() == Part.Kind.VARIABLE) {
                variables.put(id, declared.origin);
            }
            if (declared != null && !ignored.contains(id)) {
                obstacle(declared).ifPresent(obstacles::add);
            }
        }
        return new Reach(Set.copyOf(ids), variables, obstacles.stream().min(Comparator.comparing(Obstacle::status)));
    }

    /** Each id that is reached, nearest first, and the one it was reached through; that is empty for the first ones. */
    public Map<String, String> paths(Set<String> uses, Set<String> ignored) {
        Map<String, String> through = new LinkedHashMap<>();
        new TreeSet<>(uses).forEach(id -> through.put(id, ""));
        Deque<String> open = new ArrayDeque<>(through.keySet());
        while (!open.isEmpty()) {
            String id = open.removeFirst();
            Declared declared = registry.withId(id);
            if (declared != null) {
                Set<String> next = new TreeSet<>(declared.usage().uses());
                next.addAll(ignored.contains(id) ? Set.of() : declared.computedWith.keySet());
                next.stream()
                        .filter(found -> through.putIfAbsent(found, id) == null)
                        .forEach(open::add);
            }
        }
        return through;
    }

    /** The ids of the definitions with this simple name. */
    public Set<String> idsNamed(String name) {
        return registry.named(name).stream().map(declared -> declared.id).collect(Collectors.toSet());
    }

    public Optional<Location> locationOf(String id) {
        return Optional.ofNullable(registry.withId(id)).map(declared -> declared.part.location());
    }

    /** What cells after the one with this serial did to any of these ids, a sentence each. */
    public List<String> changesAfter(int serial, Set<String> ids) {
        return new TreeSet<>(ids)
                .stream()
                        .flatMap(id -> Stream.ofNullable(registry.withId(id)))
                        .filter(declared -> declared.changedIn > serial)
                        .map(declared -> "It ran after " + declared.changedAt + ", which changed " + declared.id + ".")
                        .toList();
    }

    /** What a missing name really lacks: a definition that exists may itself be waiting. */
    public List<String> lacks(String missing) {
        List<String> deeper = registry.named(Symbols.nameOf(missing)).stream()
                .filter(declared -> declared.member == null)
                .flatMap(declared -> declared.lacks.stream())
                .toList();
        return deeper.isEmpty() ? List.of(missing) : deeper;
    }

    /** The code that took part when code with this usage ran. Merely making an object runs none of its methods. */
    Map<String, Computation> computation(Usage usage, Location location) {
        Map<String, Computation> found = new HashMap<>();
        return !usage.calls() && collect(usage, true, location, found) ? found : collectAll(usage, location);
    }

    private Map<String, Computation> collectAll(Usage usage, Location location) {
        Map<String, Computation> found = new HashMap<>();
        collect(usage, false, location, found);
        return found;
    }

    private boolean collect(Usage usage, boolean constructionOnly, Location location, Map<String, Computation> found) {
        Set<String> seen = new HashSet<>(usage.uses());
        Deque<String> open = new ArrayDeque<>(seen);
        while (!open.isEmpty()) {
            Declared declared = registry.withId(open.pop());
            if (declared == null || declared.member == null) {
                continue;
            }
            boolean eager = constructionOnly && declared.kind() == Part.Kind.TYPE;
            if (eager && declared.member.eager().calls()) {
                return false;
            }
            if (declared.kind() != Part.Kind.VARIABLE) {
                found.putIfAbsent(declared.id, new Computation(declared.version(), location));
            }
            // What an input was computed with is what the result was computed with, even if that is outdated.
            declared.computedWith.forEach((id, computation) ->
                    found.merge(id, computation, (mine, theirs) -> isCurrent(id, mine) ? theirs : mine));
            Set<String> next = new HashSet<>((eager ? declared.member.eager() : declared.usage()).uses());
            next.addAll(constructionOnly ? Set.of() : declared.computedWith.keySet());
            next.stream().filter(seen::add).forEach(open::add);
        }
        found.replaceAll((id, computation) ->
                isCurrent(id, computation) ? new Computation(computation.version(), location) : computation);
        return true;
    }

    private boolean isCurrent(String id, Computation computation) {
        Declared code = registry.withId(id);
        return code != null && code.version().equals(computation.version());
    }

    private Optional<Obstacle> obstacle(Declared declared) {
        Location at = declared.part.location();
        if (!declared.error.isEmpty()) {
            return Optional.of(new Obstacle(Status.ERROR, declared.id + " no longer compiles: " + declared.error, at));
        }
        if (!declared.lacks.isEmpty()) {
            List<String> lacks = declared.lacks.stream()
                    .flatMap(missing -> lacks(missing).stream())
                    .distinct()
                    .toList();
            return Optional.of(new Obstacle(
                    Status.WAITING, "needs " + String.join(", ", lacks) + ", which " + declared.name() + " uses", at));
        }
        if (declared.value == Declared.Value.UNWRITTEN) {
            return Optional.of(new Obstacle(
                    Status.WAITING, "the code for " + declared.name() + " is not written yet: see " + at, at));
        }
        if (declared.value == Declared.Value.LOST) {
            return Optional.of(new Obstacle(
                    Status.WAITING,
                    "needs a new value for " + declared.name() + ": run " + at.sourceName() + " again",
                    at));
        }
        if (declared.orphaned) {
            return Optional.of(new Obstacle(
                    Status.STALE,
                    "uses " + declared.id + ", which " + at.sourceName()
                            + " no longer holds: declare it in a cell and run that",
                    at));
        }
        return new TreeMap<>(declared.computedWith)
                .entrySet().stream()
                        .filter(used -> !isCurrent(used.getKey(), used.getValue()))
                        .findFirst()
                        .map(used -> new Obstacle(
                                Status.STALE,
                                "uses " + declared.name() + ", which was computed with an older "
                                        + Symbols.nameOf(used.getKey()) + ": run "
                                        + used.getValue().location().sourceName() + " again",
                                at));
    }
}
