package litmus.internal.compile;

import static java.util.stream.Collectors.toSet;

import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * What a piece of code touches, by the ids that {@link Symbols} gives the session's definitions.
 *
 * @param libraryHash a hash of the other classes it names, which changes when an import changes its meaning
 * @param libraries the binary names of those classes that are not the JDK's or Litmus's
 */
public record Usage(Set<String> uses, int libraryHash, Set<String> libraries, StateUse state) {
    public static final Usage NONE = new Usage(Set.of(), 0, Set.of(), StateUse.NONE);

    public Usage plus(Usage other) {
        return uses.isEmpty() && libraryHash == 0 && libraries.isEmpty() && state.isEmpty()
                ? other
                : new Usage(
                        StateUse.union(uses, other.uses),
                        libraryHash + other.libraryHash,
                        StateUse.union(libraries, other.libraries),
                        state.plus(other.state));
    }

    /** For code that was never compiled, and may do anything with these definitions. */
    public static Usage ofAnyUse(Set<String> ids) {
        Set<String> variables = ids.stream().filter(Symbols::isVariable).collect(toSet());
        return new Usage(
                ids, 0, Set.of(), new StateUse(variables, variables, Set.of(), Set.of(), Set.of(), JvmUse.NONE));
    }

    /** Leaves out all that it does with one variable. */
    public Usage without(String variable) {
        UnaryOperator<Set<String>> others =
                ids -> ids.stream().filter(id -> !id.equals(variable)).collect(toSet());
        return new Usage(
                others.apply(uses),
                libraryHash,
                libraries,
                new StateUse(
                        others.apply(state.assigns()),
                        others.apply(state.exposes()),
                        state.handovers(),
                        state.traits(),
                        state.fileNames(),
                        state.jvm()));
    }

    /** Whether its names mean what those of {@code other} do. */
    public boolean bindsLike(Usage other) {
        return uses.equals(other.uses) && libraryHash == other.libraryHash;
    }
}
