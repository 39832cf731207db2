package litmus.internal.replay;

import static java.util.stream.Collectors.toSet;
import static java.util.stream.Collectors.toUnmodifiableSet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import litmus.internal.compile.StateUse;
import litmus.internal.compile.Symbols;
import litmus.internal.workerclient.WorkerClient;

/** The state of the user's own session, by the steps that have really run in it. */
final class LiveState {
    private final StateModel model;
    private final Footprints footprints;
    private final FileHistory files;
    private final WorkerClient workerClient;
    private final Map<String, Variable> variables = new HashMap<>();
    private int generation;

    LiveState(StepIndex steps, Footprints footprints, WorkerClient workerClient) {
        this.model = new StateModel(steps);
        this.footprints = footprints;
        this.files = steps.files;
        this.workerClient = workerClient;
    }

    StateModel model() {
        if (generation != workerClient.generation()) {
            generation = workerClient.generation();
            model.clear();
        }
        return model;
    }

    Set<StateUse.Trait> traitsOf(PlainStep step) {
        return footprints.of(step).traits();
    }

    /** False if a later cell has given one of its variables another type, so that its code is of no use for a replay. */
    boolean ranOnItsOwnVariables(PlainStep step) {
        return footprints.areNamesTodays(step);
    }

    /** Whether the step would find here what it finds in a fresh run. */
    boolean isReadyFor(StepNode node) {
        return model().peek(node.step, footprints.of(node.step)).stamp == node.stamp;
    }

    /** Whether the step, and its set-up, would also find in the libraries what they do in a fresh run. */
    boolean hasLibrariesFor(StepNode node) {
        return node.lastLibraryUser == null
                || model().peek(node.step, footprints.of(node.step)).libraryStamp == node.libraryStamp;
    }

    /** Takes note of a step that has run. A test that did not run to its end is noted twice, which no fresh run matches. */
    StepNode ran(NotebookStep step) {
        Footprint footprint = step instanceof PlainStep plain ? footprints.asItRan(plain) : footprints.of(step);
        if (step instanceof PlainStep plain) {
            plain.liveVersion = footprint.version();
        }
        StepNode node = model().peek(step, footprint);
        node.place = step.position;
        if (step instanceof PlainStep && node.touches.readsFiles() && files.isAnyAmissFor(node)) {
            node = model.peek(step, footprint.unlikeAnyFreshRun());
        }
        node.sourceMoments = node.inputs.stream()
                .flatMap(input -> Stream.ofNullable(input.from()))
                .flatMap(from ->
                        from.step instanceof PlainStep plain ? Stream.of(plain.moment) : from.sourceMoments.stream())
                .collect(toUnmodifiableSet());
        // Only stamps are compared, and the chain of earlier runs would grow for as long as the session.
        node.inputs = List.of();
        node.fileWriters = List.of();
        if (step instanceof PlainStep plain && plain.declares != null) {
            Variable before = variables.put(plain.declares.name(), plain.declares.variable());
            if (before != null && !before.equals(plain.declares.variable())) {
                model.forget(before);
            }
        }
        model.apply(node, footprint);
        return node;
    }

    /** For a variable that has been dropped, and so has lost its value. */
    void forget(String name) {
        Optional.ofNullable(variables.remove(name)).ifPresent(model::forget);
    }

    /** The ids of the types that have another name here than in a fresh run, as they were declared again after use. */
    Set<String> misnamedTypes() {
        return workerClient.classes().misnamedTypes().stream()
                .map(Symbols::type)
                .collect(toSet());
    }

    Set<String> typesOutOfReach() {
        return workerClient.classes().typesOutOfReach().map(Symbols::type).collect(toSet());
    }
}
