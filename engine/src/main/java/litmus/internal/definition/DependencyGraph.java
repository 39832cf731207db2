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
import java.util.function.Supplier;
import java.util.stream.Stream;
import litmus.internal.build.ProjectGraph;
import litmus.internal.compile.StateUse;
import litmus.internal.compile.Symbols;
import litmus.internal.compile.Usage;
import litmus.internal.definition.Reach.Obstacle;
import litmus.internal.source.Problem;
import litmus.internal.source.Tokens;
import litmus.result.Location;
import litmus.result.Status;

/**
 * Which definitions use which. The search stops at a variable, because what its value depends on is tracked with the
 * tests' set-up.
 */
public final class DependencyGraph {
    final DefinitionRegistry registry;
    private ProjectGraph project = ProjectGraph.EMPTY;
    private Supplier<List<PlainStatement>> statements = List::of;

    /**
     * A definition as it is currently compiled.
     *
     * @param version changes whenever the values that the definition produces may change
     * @param type the type of a variable; empty for other definitions
     */
    public record Compiled(Usage usage, String version, String wrapper, String type) {}

    DependencyGraph(DefinitionRegistry registry) {
        this.registry = registry;
    }

    void setProject(ProjectGraph files) {
        project = files;
    }

    /** Says where the notebook's statements are to be had, which only {@code CHECK_CODE} needs. */
    public void useStatements(Supplier<List<PlainStatement>> source) {
        statements = source;
    }

    List<PlainStatement> statements() {
        return statements.get();
    }

    /** For the reach of a test with a {@code CHECK_CODE}: equal as long as no other code may be stored in what it judges. */
    public List<Object> versionOfStoringCode(Reach reach) {
        Set<String> judged = reach.ids().contains(Symbols.ANY_CODE)
                ? registry.all().stream().map(declared -> declared.id).collect(toSet())
                : reach.ids();
        return StoringCode.of(judged, this).version();
    }

    public ProjectGraph project() {
        return project;
    }

    /** The ids of the definitions, and of the project's files, that some code uses itself. */
    public Set<String> usesOf(Usage usage) {
        return StateUse.union(usage.uses(), project.idsFor(usage));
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
     * Maps each id that {@code uses} lead to, nearest first, to the id through which it was reached. The ids in
     * {@code uses} map to the empty string.
     *
     * @param usesOfVariable gives the ids with which the search continues from a variable
     */
    public Map<String, String> paths(Set<String> uses, Function<String, Set<String>> usesOfVariable) {
        Map<String, String> through = new LinkedHashMap<>();
        new TreeSet<>(uses).forEach(id -> through.put(id, ""));
        Deque<String> pending = new ArrayDeque<>(through.keySet());
        while (!pending.isEmpty()) {
            String id = pending.removeFirst();
            for (String found : new TreeSet<>(
                    Symbols.isVariable(id) && registry.withId(id) != null ? usesOfVariable.apply(id) : usesOf(id))) {
                if (through.putIfAbsent(found, id) == null) {
                    pending.add(found);
                }
            }
        }
        return through;
    }

    private Set<String> usesOf(String id) {
        LiveDefinition declared = registry.withId(id);
        if (declared != null) {
            return usesOf(declared.usage());
        }
        return Symbols.isCode(id) ? JudgedDefinitions.idsFor(Symbols.nameOf(id), registry) : project.usesOf(id);
    }

    public Optional<Compiled> compiled(String id) {
        if (ProjectGraph.owns(id)) {
            // What has never changed leaves the stamps of steps as they were before the project was opened.
            return project.versionOf(id)
                    .filter(version -> version != 0)
                    .map(version -> new Compiled(project.usageOf(id), version.toString(), "", ""));
        }
        return Optional.ofNullable(registry.withId(id))
                .map(declared ->
                        new Compiled(declared.usage(), declared.version(), declared.wrapper(), declared.typeName()));
    }

    /** The ids of the definitions with this simple name. */
    public Set<String> idsNamed(String name) {
        return registry.named(name).stream().map(declared -> declared.id).collect(toSet());
    }

    /** The code of a definition, without its comments. */
    public Optional<String> textOf(String id) {
        return Optional.ofNullable(registry.withId(id)).map(declared -> Tokens.text(declared.part.tokens()));
    }

    public Optional<Location> locationOf(String id) {
        Optional<LiveDefinition> found = Symbols.isCode(id)
                ? registry.named(Symbols.nameOf(id)).stream().findFirst()
                : Optional.ofNullable(registry.withId(id));
        return found.map(declared -> declared.part.location());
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

    /**
     * The names that must be defined before {@code missing} can be used. If it is declared but waits for other names,
     * those are given in its place.
     */
    public List<String> lacks(String missing) {
        List<String> deeper = registry.named(Symbols.nameOf(missing)).stream()
                .filter(declared -> declared.member == null)
                .flatMap(declared -> declared.lacks.stream())
                .toList();
        return deeper.isEmpty() ? List.of(missing) : deeper;
    }

    /** Why a test that depends on this definition cannot give a reliable verdict now. */
    public Optional<Obstacle> obstacle(String id) {
        if (ProjectGraph.owns(id)) {
            return project.whyUnusable(id).map(reason -> new Obstacle(Status.STALE, reason, Location.UNKNOWN));
        }
        LiveDefinition declared = registry.withId(id);
        if (declared == null) {
            return Optional.empty();
        }
        Location at = declared.part.location();
        if (!declared.orphanReason.isEmpty()) {
            return Optional.of(new Obstacle(Status.STALE, "uses " + declared.id + ", " + declared.orphanReason, at));
        }
        if (!declared.keptImports.isEmpty()) {
            return Optional.of(new Obstacle(
                    Status.STALE,
                    "uses " + declared.id + ", which needs an import of "
                            + String.join(", ", declared.keptImports.keySet())
                            + " that no cell holds any longer: put it back, or run " + at.sourceName() + " again",
                    at));
        }
        if (!declared.error.isEmpty()) {
            return Optional.of(new Obstacle(
                    Status.ERROR,
                    declared.id + " no longer compiles: " + declared.error
                            + declared.advisedError()
                                    .filter(problem -> !problem.advice().isEmpty())
                                    .map(problem -> "\n" + problem.briefAdvice())
                                    .orElse(""),
                    at));
        }
        if (!declared.lacks.isEmpty()) {
            String lacks = declared.lacks.stream()
                    .flatMap(missing -> lacks(missing).stream())
                    .distinct()
                    .collect(joining(", "));
            return Optional.of(new Obstacle(
                    Status.WAITING,
                    "needs " + lacks + ", which " + declared.name() + " uses" + Problem.adviceOnSlips(declared.slips()),
                    at));
        }
        return Optional.empty();
    }
}
