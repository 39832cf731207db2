package litmus.internal.engine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import litmus.internal.build.ProjectGraph;
import litmus.internal.compile.StateUse;
import litmus.internal.compile.Symbols;
import litmus.internal.definition.DependencyGraph;
import litmus.internal.session.SessionControl.Dependency;
import litmus.internal.session.SessionControl.TestDependencies;
import litmus.internal.suite.TestEntry;
import litmus.result.Location;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/** What the tests and definitions of a name depend on, as {@code %deps} shows it. */
record DependencyTrees(Workspace workspace) {
    List<TestDependencies> ofTests(String name) {
        return workspace.suite().tests().stream()
                .filter(test -> test.info().name().equals(name))
                .map(test -> new TestDependencies(
                        test.info(), test.result().map(TestResult::reason).orElse(""), treeOf(test.usesIn(graph()))))
                .toList();
    }

    List<Dependency> ofDefinitions(String name) {
        return treeOf(idsNamed(name));
    }

    List<TestInfo> testsDependingOn(String name) {
        Set<String> ids = idsNamed(name);
        return workspace.suite().tests().stream()
                .filter(test -> !ids.isEmpty()
                        && !Collections.disjoint(pathsFrom(test.usesIn(graph())).keySet(), ids))
                .map(TestEntry::info)
                .toList();
    }

    private List<Dependency> treeOf(Set<String> roots) {
        Map<String, List<Dependency>> children = new HashMap<>(Map.of("", new ArrayList<>()));
        pathsFrom(roots).forEach((id, through) -> {
            List<Dependency> own = new ArrayList<>();
            children.put(id, own);
            Optional<Map.Entry<String, Location>> ofProject = graph().project().mainClassOf(id);
            // What stands for files that a library might find would fill the tree with guesses.
            if (!ProjectGraph.owns(id) || ofProject.isPresent()) {
                requireNonNull(children.get(through))
                        .add(ofProject
                                .map(type ->
                                        new Dependency(Symbols.type(type.getKey()), Optional.of(type.getValue()), own))
                                .orElseGet(() -> new Dependency(id, graph().locationOf(id), own)));
            }
        });
        return requireNonNull(children.get(""));
    }

    private Set<String> idsNamed(String name) {
        return StateUse.union(graph().idsNamed(name), graph().project().idsNamed(name));
    }

    private Map<String, String> pathsFrom(Set<String> roots) {
        return graph().paths(roots, workspace.state().plainSteps()::usesBehind);
    }

    private DependencyGraph graph() {
        return workspace.definitions().graph();
    }
}
