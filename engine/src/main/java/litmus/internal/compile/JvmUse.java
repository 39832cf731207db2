package litmus.internal.compile;

import java.util.Set;

/**
 * What a piece of code does with state that lies deep in the JDK or in a library.
 *
 * @param changedLibraries the binary names of the library classes through which it changes static state
 */
public record JvmUse(Set<JvmState> reads, Set<JvmState> changes, Set<String> changedLibraries) {
    public static final JvmUse NONE = new JvmUse(Set.of(), Set.of(), Set.of());

    public boolean isEmpty() {
        return reads.isEmpty() && changes.isEmpty() && changedLibraries.isEmpty();
    }

    JvmUse plus(JvmUse other) {
        return other.isEmpty()
                ? this
                : new JvmUse(
                        StateUse.union(reads, other.reads),
                        StateUse.union(changes, other.changes),
                        StateUse.union(changedLibraries, other.changedLibraries));
    }
}
