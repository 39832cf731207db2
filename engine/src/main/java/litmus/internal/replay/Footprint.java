package litmus.internal.replay;

import java.util.Optional;
import java.util.Set;
import litmus.internal.compile.StateUse;
import litmus.internal.definition.Reach;

/**
 * What a step does with today's definitions, whatever the state that it finds.
 *
 * @param stored what may be touched by code that it leaves in objects, such as lambdas and methods of its classes
 * @param ids the definitions that it reaches
 * @param version a stamp of the code of those definitions
 * @param stale why the step's effect is not that of the notebook as it is written
 * @param traits those of its own code and of all that it reaches
 */
record Footprint(
        Touches touches,
        Touches stored,
        Set<String> ids,
        long version,
        Optional<Reach.Obstacle> stale,
        Set<StateUse.Trait> traits,
        boolean usesLibraries) {
    /** Whether running it again could have an effect on the session, or outside it, that the worker cannot hold back. */
    boolean hasUnguardedEffects(boolean inOwnJvm) {
        return traits.contains(StateUse.Trait.UNGUARDED_EFFECTS)
                || (!inOwnJvm && traits.contains(StateUse.Trait.EXTENDS_JDK));
    }

    /** For a run that has found something else than a fresh run would, and so must get another stamp. */
    Footprint unlikeAnyFreshRun() {
        return new Footprint(touches, stored, ids, ~version, stale, traits, usesLibraries);
    }
}
