package litmus.internal.replay;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import litmus.internal.compile.StateUse;
import litmus.internal.compile.StateUse.Trait;

/**
 * Says which tests need a fresh copy, as a type that they reach is not in the user's session what it is in a fresh run. One that is
 * declared again after it was used has another name there, such as {@code Gear$version2}, and code may fail to link to one that was
 * loaded to be unloaded.
 */
final class TypesNeedingCopy {
    private final Set<String> ids;
    private final Set<String> outOfReach;
    private final Footprints footprints;
    private final Map<StepNode, Boolean> reaching = new HashMap<>();

    /** Code may fail to link to the types {@code outOfReach}, so a test that reaches one has no true verdict in the session. */
    TypesNeedingCopy(Set<String> misnamed, Set<String> outOfReach, Footprints footprints) {
        this.ids = StateUse.union(misnamed, outOfReach);
        this.outOfReach = outOfReach;
        this.footprints = footprints;
    }

    boolean areReachedBy(NotebookStep step) {
        if (ids.isEmpty()) {
            return false;
        }
        Footprint footprint = footprints.of(step);
        return footprint.traits().contains(Trait.FINDS_CLASSES) || ids.stream().anyMatch(footprint.ids()::contains);
    }

    /**
     * Of a test with state. The cells below a test see what its first run changed, so that run leaves the session only if it may
     * come across a name.
     */
    boolean callForCopy(StepNode test) {
        boolean changesSession = test.changesState && !((TestStep) test.step).hasRun;
        return mayBeSeenBy(test)
                && (!changesSession
                        || mayNotice(
                                test,
                                footprint -> footprint.usesLibraries()
                                        || footprint.traits().contains(Trait.REFLECTS)
                                        || footprint.traits().contains(Trait.DESCRIBES_OBJECTS)));
    }

    /** Whether a test with state, or its set-up, may ask such a type for its name, and so has no true verdict in the session. */
    boolean areAskedBy(StepNode test) {
        return mayBeSeenBy(test)
                && mayNotice(test, footprint -> footprint.traits().contains(Trait.NAMES_CLASSES));
    }

    /** Whether a test with state, or its set-up, reaches such a type. */
    boolean mayBeSeenBy(StepNode test) {
        if (ids.isEmpty()) {
            return false;
        }
        for (StepNode node : StepNode.withAncestors(List.of(test), input -> !reaching.containsKey(input.from()))) {
            reaching.put(
                    node,
                    areReachedBy(node.step)
                            || node.inputs.stream().anyMatch(input -> reaching.getOrDefault(input.from(), false)));
        }
        return reaching.getOrDefault(test, false);
    }

    /** Whether the test or its set-up has met another name, may fail to link, or has such a footprint. */
    private boolean mayNotice(StepNode test, Predicate<Footprint> looksAtNames) {
        return StepNode.withAncestors(List.of(test), input -> true).stream().anyMatch(node -> {
            Footprint footprint = footprints.of(node.step);
            return node.step.sawOtherName
                    || outOfReach.stream().anyMatch(footprint.ids()::contains)
                    || looksAtNames.test(footprint);
        });
    }
}
