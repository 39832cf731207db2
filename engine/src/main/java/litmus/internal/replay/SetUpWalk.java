package litmus.internal.replay;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import litmus.internal.compile.Symbols;

/** Merges a value of a test with that of each step of its set-up. A step is looked at once, however many tests share it. */
final class SetUpWalk<T> implements Function<TestStep, T> {
    private final FreshRuns freshRuns;
    private final Footprints footprints;
    private final Function<StepFacts, T> ofStep;
    private final BinaryOperator<T> merge;
    private final Map<StepNode, T> merged = new HashMap<>();

    SetUpWalk(FreshRuns freshRuns, Footprints footprints, Function<StepFacts, T> ofStep, BinaryOperator<T> merge) {
        this.freshRuns = freshRuns;
        this.footprints = footprints;
        this.ofStep = ofStep;
        this.merge = merge;
    }

    @Override
    public T apply(TestStep test) {
        return freshRuns
                .place(test, false)
                .map(placed -> of(placed.node()))
                .orElseGet(
                        () -> ownValue(test, test.position, footprints.of(test).touches()));
    }

    private T of(StepNode last) {
        for (StepNode node : StepNode.withAncestors(List.of(last), input -> !merged.containsKey(input.from()))) {
            T value = ownValue(node.step, node.place, node.touches);
            for (StepNode.Input input : node.inputs) {
                value = input.from() == null ? value : merge.apply(value, requireNonNull(merged.get(input.from())));
            }
            merged.put(node, value);
        }
        return requireNonNull(merged.get(last));
    }

    private T ownValue(NotebookStep step, long place, Touches touches) {
        Set<String> stateIds = new HashSet<>();
        touches.reads().forEach(variable -> stateIds.add(Symbols.variable(variable.name())));
        touches.statics().forEach(statics -> stateIds.add(statics.id()));
        boolean usesOutside = touches.usesFiles()
                || touches.usesLibraryState()
                || touches.reads().stream().anyMatch(Variable::isBuiltIn)
                || touches.statics().contains(Touches.Statics.OF_LIBRARIES)
                || touches.statics().contains(Touches.Statics.OF_STREAMS);
        return ofStep.apply(new StepFacts(
                step.cell, step.position, place, step.words, footprints.of(step).ids(), stateIds, usesOutside));
    }
}
