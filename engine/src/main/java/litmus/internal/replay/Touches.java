package litmus.internal.replay;

import static litmus.internal.compile.StateUse.union;

import java.util.Set;

/**
 * The state that some code may touch.
 *
 * @param reads every variable that it names, or that the methods and classes which it reaches do
 * @param viaCode those that the methods and classes name
 * @param exposes those whose objects it may change or keep
 * @param statics the static fields that it can reach, a name for each class's
 */
record Touches(
        Set<Variable> reads,
        Set<Variable> viaCode,
        Set<Variable> assigns,
        Set<Variable> exposes,
        Set<Statics> statics,
        boolean readsFiles,
        boolean writesFiles) {
    static final Touches NONE = new Touches(Set.of(), Set.of(), Set.of(), Set.of(), Set.of(), false, false);

    /** The static fields of a definition, in the classes of one {@code wrapper}. */
    record Statics(String id, String wrapper) {
        static final Statics OF_LIBRARIES = new Statics("the class path", "");
    }

    /** Gives back this very object where the other adds nothing to it. */
    Touches plus(Touches other) {
        Touches both = new Touches(
                union(reads, other.reads),
                union(viaCode, other.viaCode),
                union(assigns, other.assigns),
                union(exposes, other.exposes),
                union(statics, other.statics),
                readsFiles || other.readsFiles,
                writesFiles || other.writesFiles);
        return both.equals(this) ? this : both;
    }

    /** Whether an earlier step can make a difference to the code. */
    boolean isStateful() {
        return !reads.isEmpty() || !statics.isEmpty() || readsFiles;
    }
}
