package litmus.internal.replay;

import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import litmus.internal.compile.Symbols;
import litmus.internal.definition.DependencyGraph;
import litmus.internal.session.Cell;
import litmus.internal.source.Part;

/** Answers questions about the steps that are plain code. */
public final class PlainSteps {
    private final StepIndex steps;
    private final Footprints footprints;
    private final OutdatedSteps outdated;
    private final TestSteps tests;
    private final DependencyGraph graph;

    PlainSteps(StepIndex steps, Footprints footprints, OutdatedSteps outdated, TestSteps tests, DependencyGraph graph) {
        this.steps = steps;
        this.footprints = footprints;
        this.outdated = outdated;
        this.tests = tests;
        this.graph = graph;
    }

    public boolean exist() {
        return all().findAny().isPresent();
    }

    /** The statements and the declarations of variables. */
    public Stream<Part> parts() {
        return all().map(step -> step.passage.read());
    }

    /** Whether plain code that is no test's set-up, and so is never replayed, reaches any of these ids. */
    public boolean reachOutsideTests(Set<String> ids) {
        outdated.update();
        Set<NotebookStep> reaching = all().filter(
                        step -> !Collections.disjoint(footprints.of(step).ids(), ids))
                .collect(toSet());
        for (TestStep test : reaching.isEmpty() ? Set.<TestStep>of() : tests.stateful()) {
            if (test.hasRun) {
                tests.setUpOf(test).forEach(reaching::remove);
            }
        }
        return !reaching.isEmpty();
    }

    /** The cells that declare a variable, by the positions of their declarations. */
    public NavigableMap<Long, Cell> declarationsOf(String variable) {
        NavigableMap<Long, Cell> cells = new TreeMap<>();
        steps.declarationsOf(variable).forEach((at, step) -> cells.put(at, step.cell));
        return cells;
    }

    /** The definitions that the plain code which declares or may change a variable uses. */
    public Set<String> usesBehind(String variableId) {
        String name = Symbols.nameOf(variableId);
        return all().filter(
                        step -> (step.declares != null && step.declares.name().equals(name))
                                || step.usage.state().writes().contains(variableId))
                .flatMap(step -> graph.usesOf(step.usage).stream())
                .collect(toSet());
    }

    private Stream<PlainStep> all() {
        return steps.plainBetween(0, Long.MAX_VALUE);
    }
}
