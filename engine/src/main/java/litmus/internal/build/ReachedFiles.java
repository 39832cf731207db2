package litmus.internal.build;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Some files of a project, and which of its own tests have to do with them: by naming them, or by having run their code. */
public final class ReachedFiles {
    private final Set<String> ids;
    private final List<ProjectGraph> graphs;
    private final Map<String, BitSet> methodsById = new TreeMap<>();
    private final Map<String, Optional<String>> byTestClass = new HashMap<>();

    ReachedFiles(Set<String> ids, List<ProjectGraph> graphs, MethodNumbers numbers) {
        this.ids = new TreeSet<>(ids);
        this.graphs = graphs;
        for (ProjectGraph graph : graphs) {
            for (String id : ids) {
                BitSet methods = methodsById.computeIfAbsent(id, key -> new BitSet());
                graph.classesIn(id)
                        .forEach(type ->
                                type.methods.keySet().forEach(key -> methods.set(numbers.of(type.name + "." + key))));
            }
        }
    }

    /** The files that keep a test from giving a verdict. */
    public static ReachedFiles unusableIn(ProjectGraph graph, MethodNumbers numbers) {
        return new ReachedFiles(
                graph.files.keySet().stream()
                        .filter(id -> graph.whyUnusable(id).isPresent())
                        .collect(Collectors.toSet()),
                List.of(graph),
                numbers);
    }

    public Optional<String> firstReachedBy(AffectedTests.Subject test) {
        return ids.isEmpty()
                ? Optional.empty()
                : byTestClass
                        .computeIfAbsent(test.className(), this::firstNamedBy)
                        .or(() -> firstRunBy(test));
    }

    boolean wasAnyRunBy(AffectedTests.Subject test) {
        return firstRunBy(test).isPresent();
    }

    private Optional<String> firstNamedBy(String testClass) {
        return graphs.stream()
                .flatMap(graph -> graph.idOf(testClass.replace('.', '/')).map(id -> graph.reach(Set.of(id))).stream())
                .flatMap(reach -> ids.stream().filter(reach::contains))
                .findFirst();
    }

    private Optional<String> firstRunBy(AffectedTests.Subject test) {
        return methodsById.entrySet().stream()
                .filter(each -> each.getValue().intersects(test.executed()))
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
