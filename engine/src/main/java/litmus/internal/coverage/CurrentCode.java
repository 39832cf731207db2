package litmus.internal.coverage;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import litmus.internal.build.ProjectBuild;
import litmus.internal.build.ProjectGraph;
import litmus.internal.definition.CompiledDefinition;

/** The code that counts in a session now, and which of its methods the worker's probes belong to. */
final class CurrentCode {
    final CoveragePass pass = new CoveragePass();
    final Set<CountedMethod.Key> keys = new HashSet<>();
    final List<CountedMethod> initializers = new ArrayList<>();
    private final Map<Integer, List<CountedMethod>> byClass = new HashMap<>();
    private Map<Object, CountedCode> byOrigin = Map.of();
    private List<CompiledDefinition> definitions = List.of();

    private ProjectGraph project = ProjectGraph.EMPTY;

    /** Reads only what has changed. */
    void update(
            List<CompiledDefinition> definitionsNow,
            ProjectGraph projectNow,
            Supplier<List<ProjectBuild.MainFile>> files) {
        if (definitions.equals(definitionsNow) && project.equals(projectNow)) {
            return;
        }
        definitions = definitionsNow;
        project = projectNow;

        Map<Object, CountedCode> before = byOrigin;
        byOrigin = new LinkedHashMap<>();
        definitions.stream()
                .map(CompiledDefinition::newest)
                .forEach(each -> byOrigin.put(
                        each, Objects.requireNonNullElseGet(before.get(each), () -> CountedCodeReader.of(each, pass))));
        files.get()
                .forEach(each -> byOrigin.put(
                        each, Objects.requireNonNullElseGet(before.get(each), () -> CountedCodeReader.of(each, pass))));
        byClass.clear();
        keys.clear();
        initializers.clear();
        for (CountedMethod method : byOrigin.values().stream()
                .flatMap(code -> code.methods.stream())
                .toList()) {
            index(method);
            keys.add(method.key());
            if (method.isInitializer()) {
                initializers.add(method);
            }
        }
        // The session's own value may still have the lambdas of the first run, which get the same keys.
        definitions.stream()
                .filter(each -> each.replayed().isPresent())
                .forEach(first -> CountedCodeReader.of(first, pass).methods.forEach(this::index));
    }

    List<CountedCode> all() {
        return List.copyOf(byOrigin.values());
    }

    List<CountedMethod> methodsOf(int classNumber) {
        return byClass.getOrDefault(classNumber, List.of());
    }

    Map<CountedMethod.Key, BitSet> byMethod(Map<Integer, byte[]> hitsByClass) {
        Map<CountedMethod.Key, BitSet> hits = new HashMap<>();
        hitsByClass.forEach((number, bytes) -> {
            BitSet ofClass = BitSet.valueOf(bytes);
            for (CountedMethod method : methodsOf(number)) {
                BitSet own = method.owner().hitsIn(method.member(), ofClass);
                if (!own.isEmpty()) {
                    hits.put(method.key(), own);
                }
            }
        });
        return hits;
    }

    private void index(CountedMethod method) {
        byClass.computeIfAbsent(method.owner().number, key -> new ArrayList<>()).add(method);
    }
}
