package litmus.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import litmus.definition.Graph;
import litmus.result.TestResult;
import litmus.session.Event;
import litmus.session.MagicCall;
import litmus.suite.TestEntry;

/** {@code %deps}: why a test or a definition depends on what it does. */
final class DepsMagic implements EngineMagic {
    @Override
    public List<String> names() {
        return List.of("%deps");
    }

    @Override
    public String help() {
        return """
                Shows what a test or a definition depends on, each under what leads to it.

                %deps leap years""";
    }

    @Override
    public void run(MagicCall call, CellRun cell) {
        String name = EngineMagic.name(call);
        Graph graph = cell.workspace().definitions().graph();
        Function<Set<String>, Map<String, String>> paths =
                roots -> graph.paths(roots, cell.workspace().state()::usesBehind);
        List<TestEntry> tests = cell.workspace().suite().tests();
        List<String> lines = new ArrayList<>();
        for (TestEntry test : tests) {
            if (test.info().name().equals(name)) {
                String state = test.result()
                        .map(TestResult::reason)
                        .filter(reason -> !reason.isEmpty())
                        .map(reason -> ": " + reason)
                        .orElse("");
                lines.add("test " + name + " (" + test.info().location() + ")" + state);
                addTree(graph, paths.apply(test.uses()), 1, lines);
            }
        }
        Set<String> ids = graph.idsNamed(name);
        addTree(graph, paths.apply(ids), 0, lines);
        if (lines.isEmpty()) {
            throw call.failure("No test or definition is named " + name + ".");
        }
        List<String> dependents = tests.stream()
                .filter(test -> !ids.isEmpty()
                        && !Collections.disjoint(paths.apply(test.uses()).keySet(), ids))
                .map(test -> test.info().name())
                .toList();
        if (!dependents.isEmpty()) {
            lines.add("Tests that depend on it: " + String.join(", ", dependents));
        }
        cell.show(new Event.Notice(String.join("\n", lines)));
    }

    private static void addTree(Graph graph, Map<String, String> paths, int depth, List<String> lines) {
        Map<String, List<String>> children = new HashMap<>();
        paths.forEach((id, through) ->
                children.computeIfAbsent(through, key -> new ArrayList<>()).add(id));
        addChildren(graph, children, "", depth, lines);
    }

    private static void addChildren(
            Graph graph, Map<String, List<String>> children, String parent, int depth, List<String> lines) {
        for (String id : children.getOrDefault(parent, List.of())) {
            lines.add("  ".repeat(depth)
                    + id
                    + graph.locationOf(id).map(place -> " (" + place + ")").orElse(" (no longer defined)"));
            addChildren(graph, children, id, depth + 1, lines);
        }
    }
}
