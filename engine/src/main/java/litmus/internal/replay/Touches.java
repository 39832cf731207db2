package litmus.internal.replay;

import static litmus.internal.compile.StateUse.union;

import java.util.Set;
import litmus.internal.compile.StateUse.Trait;

/**
 * The state that some code may touch.
 *
 * @param reads every variable that it names, or that the methods and classes which it reaches do
 * @param viaCode those that the methods and classes name
 * @param exposes those whose objects it may change or keep
 * @param statics the static fields that it can reach, a name for each class's
 * @param effects those of {@link #EFFECTS} that it has, and whether it uses the state of libraries
 */
record Touches(
        Set<Variable> reads,
        Set<Variable> viaCode,
        Set<Variable> assigns,
        Set<Variable> exposes,
        Set<Statics> statics,
        Set<Trait> effects,
        Set<String> fileNames) {
    static final Touches NONE = new Touches(Set.of(), Set.of(), Set.of(), Set.of(), Set.of(), Set.of(), Set.of());
    /** The traits that tie a step to others with which it shares no variable. */
    static final Set<Trait> EFFECTS = Set.of(
            Trait.READS_FILES,
            Trait.WRITES_FILES,
            Trait.APPENDS_TO_FILES,
            Trait.MAKES_TEMPORARY_FILES,
            Trait.USES_STREAMS,
            Trait.STARTS_THREADS,
            Trait.SLEEPS);

    /** What a library's code may do, and so whatever calls one of its objects. Many are configured by system properties. */
    static final Touches LIBRARY_STATE = new Touches(
            Set.of(Variable.SETTINGS),
            Set.of(),
            Set.of(),
            Set.of(),
            Set.of(),
            Set.of(Trait.USES_LIBRARY_STATE),
            Set.of());

    /** The static fields of a definition, in the classes of one {@code wrapper}. */
    record Statics(String id, String wrapper) {
        static final Statics OF_LIBRARIES = new Statics("the class path", "");
        static final Statics OF_STREAMS = new Statics("the standard streams", "");
    }

    static Touches of(Statics statics) {
        return new Touches(Set.of(), Set.of(), Set.of(), Set.of(), Set.of(statics), Set.of(), Set.of());
    }

    /** What an object that writes to one of these files does whenever it is used. */
    static Touches writing(Set<String> fileNames) {
        return new Touches(Set.of(), Set.of(), Set.of(), Set.of(), Set.of(), Set.of(Trait.WRITES_FILES), fileNames);
    }

    /** Gives back this very object where the other adds nothing to it. */
    Touches plus(Touches other) {
        if (other.isWithin(this)) {
            return this;
        }
        return new Touches(
                union(reads, other.reads),
                union(viaCode, other.viaCode),
                union(assigns, other.assigns),
                union(exposes, other.exposes),
                union(statics, other.statics),
                union(effects, other.effects),
                union(fileNames, other.fileNames));
    }

    boolean isWithin(Touches other) {
        return other.reads.containsAll(reads)
                && other.viaCode.containsAll(viaCode)
                && other.assigns.containsAll(assigns)
                && other.exposes.containsAll(exposes)
                && other.statics.containsAll(statics)
                && other.effects.containsAll(effects)
                && other.fileNames.containsAll(fileNames);
    }

    boolean readsFiles() {
        return effects.contains(Trait.READS_FILES);
    }

    boolean writesFiles() {
        return effects.contains(Trait.WRITES_FILES);
    }

    boolean usesFiles() {
        return readsFiles() || writesFiles();
    }

    /** Whether it is known to rest on static fields of the class path. */
    boolean usesLibraryStatics() {
        return statics.contains(Statics.OF_LIBRARIES) || reads.stream().anyMatch(Variable::isOfJar);
    }

    boolean usesLibraryState() {
        return effects.contains(Trait.USES_LIBRARY_STATE);
    }

    /** Whether an earlier step can make a difference to a test with this code. */
    boolean isStateful() {
        return !reads.isEmpty() || !statics.isEmpty() || usesFiles() || usesLibraryState();
    }
}
