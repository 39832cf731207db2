package litmus.internal.definition;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import litmus.internal.compile.Symbols;
import litmus.internal.compile.Usage;
import litmus.internal.definition.Reach.Obstacle;
import litmus.result.Location;
import litmus.result.Status;

/** Which definitions lead to which. A variable leads nowhere, as what its value rests on is a question of set-up. */
public final class DependencyGraph {
    private final DefinitionRegistry registry;

    /**
     * A definition as it is compiled today.
     *
     * @param version differs whenever values made by it may differ
     * @param type a variable's; otherwise empty
     */
    public record Compiled(Usage usage, String version, String wrapper, String type) {}

    DependencyGraph(DefinitionRegistry registry) {
        this.registry = registry;
    }

    public Reach reach(Set<String> uses) {
        Set<String> ids = paths(uses, variable -> Set.of()).keySet();
        Optional<Obstacle> obstacle = new TreeSet<>(ids)
                .stream()
                        .filter(id -> !Symbols.isVariable(id))
                        .flatMap(id -> obstacle(id).stream())
                        .min(Comparator.comparing(Obstacle::status));
        return new Reach(Set.copyOf(ids), obstacle);
    }

    /**
     * Each id that is reached, nearest first, and the one it was reached through; that is empty for the first ones.
     *
     * @param behindVariable the ids that a variable is to lead to
     */
    public Map<String, String> paths(Set<String> uses, Function<String, Set<String>> behindVariable) {
        Map<String, String> through = new LinkedHashMap<>();
        new TreeSet<>(uses).forEach(id -> through.put(id, ""));
        Deque<String> open = new ArrayDeque<>(through.keySet());
        while (!open.isEmpty()) {
            String id = open.removeFirst();
            LiveDefinition declared = registry.withId(id);
            if (declared != null) {
                for (String found : new TreeSet<>(
                        Symbols.isVariable(id)
                                ? behindVariable.apply(id)
                                : declared.usage().uses())) {
                    if (through.putIfAbsent(found, id) == null) {
                        open.add(found);
                    }
                }
            }
        }
        return through;
    }

    public Optional<Compiled> compiled(String id) {
        return Optional.ofNullable(registry.withId(id))
                .map(declared ->
                        new Compiled(declared.usage(), declared.version(), declared.wrapper(), declared.typeName()));
    }

    /** The ids of the definitions with this simple name. */
    public Set<String> idsNamed(String name) {
        return registry.named(name).stream().map(declared -> declared.id).collect(toSet());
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

    /** Why code that reaches this definition cannot give a true verdict now. */
    public Optional<Obstacle> obstacle(String id) {
        LiveDefinition declared = registry.withId(id);
        if (declared == null) {
            return Optional.empty();
        }
        Location at = declared.part.location();
        if (!declared.orphaned.isEmpty()) {
            return Optional.of(new Obstacle(Status.STALE, "uses " + declared.id + ", " + declared.orphaned, at));
        }
        if (!declared.error.isEmpty()) {
            return Optional.of(new Obstacle(Status.ERROR, declared.id + " no longer compiles: " + declared.error, at));
        }
        if (!declared.lacks.isEmpty()) {
            String lacks = declared.lacks.stream()
                    .flatMap(missing -> lacks(missing).stream())
                    .distinct()
                    .collect(joining(", "));
            return Optional.of(
                    new Obstacle(Status.WAITING, "needs " + lacks + ", which " + declared.name() + " uses", at));
        }
        return Optional.empty();
    }
}
