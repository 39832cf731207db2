package litmus.internal.replay;

import java.util.Set;
import litmus.internal.compile.Mutability;
import litmus.internal.compile.Usage;

/** The results such as {@code $3} that have become variables. */
final class NamedResults {
    private final StepIndex steps;
    private final Footprints footprints;
    private final LiveState session;
    private final StepRecorder recorder;
    private final OutdatedSteps outdated;
    private boolean hasResults;

    NamedResults(
            StepIndex steps, Footprints footprints, LiveState session, StepRecorder recorder, OutdatedSteps outdated) {
        this.steps = steps;
        this.footprints = footprints;
        this.session = session;
        this.recorder = recorder;
        this.outdated = outdated;
    }

    boolean hasAny() {
        return hasResults;
    }

    /**
     * Puts a declaration in the place of the expression that gave a result.
     *
     * @param isHeld false if its cell has run again since or been deleted, so that a fresh run has no such step
     */
    void name(NamedResult result, boolean isHeld) {
        PlainStep shown = isHeld && steps.all.get(result.position()) instanceof PlainStep plain ? plain : null;
        // The value is one of today's state only if the expression would find now what it found then.
        boolean isCurrent = shown == null
                ? isHeld && result.usage().uses().isEmpty()
                : !shown.changedState && session.model().peek(shown, footprints.of(shown)).stamp == shown.liveStamp;
        PlainStep step = recorder.stepFor(result);
        if (shown != null) {
            outdated.remove(shown);
        }
        if (isHeld) {
            hasResults = true;
            steps.add(step);
            outdated.outdate(step);
            outdated.update();
        }
        if (!isCurrent) {
            // Another step has another stamp, which no fresh run matches.
            step = recorder.stepFor(result);
            step.usage = step.usage.plus(Usage.ofAnyUse(
                    result.variable().mutability() == Mutability.CHANGEABLE
                            ? result.usage().uses()
                            : Set.of()));
        }
        step.liveStamp = session.ran(step).stamp;
    }
}
