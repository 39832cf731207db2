package litmus.compile;

import java.util.HashSet;
import java.util.Set;

/**
 * What a piece of code touches, by the ids that {@link Symbols} gives the session's definitions.
 *
 * @param writes the variables and classes whose state it assigns or may change
 * @param assigns the variables that it sets with a plain {@code =}
 * @param libraries a hash of the other classes it names, which changes when an import changes its meaning
 * @param calls whether it calls a method, or makes something that will
 */
public record Usage(Set<String> uses, Set<String> writes, Set<String> assigns, int libraries, boolean calls) {
    public static final Usage NONE = new Usage(Set.of(), Set.of(), Set.of(), 0, false);

    public Usage plus(Usage other) {
        return new Usage(
                union(uses, other.uses),
                union(writes, other.writes),
                union(assigns, other.assigns),
                libraries + other.libraries,
                calls || other.calls);
    }

    /** Whether its names mean what those of {@code other} do. */
    public boolean bindsLike(Usage other) {
        return uses.equals(other.uses) && libraries == other.libraries;
    }

    private static Set<String> union(Set<String> first, Set<String> second) {
        if (first.isEmpty() || second.isEmpty()) {
            return first.isEmpty() ? second : first;
        }
        Set<String> both = new HashSet<>(first);
        both.addAll(second);
        return both;
    }
}
