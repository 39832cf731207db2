package litmus.compile;

import java.util.List;
import java.util.Map;
import litmus.source.Problem;

/**
 * What javac made of some units.
 *
 * @param unparsed whether the problems are syntax errors, of which only the first in each unit can be trusted
 * @param classes by binary name; none if there are problems
 * @param usages by a wrapper's binary name, a dot, and the name of its member
 */
public record Compilation(
        List<Unit.Placed> problems, boolean unparsed, Map<String, byte[]> classes, Map<String, Usage> usages) {
    public Usage usage(Unit unit, String member) {
        return usages.getOrDefault(unit.binaryName() + "." + member, Usage.NONE);
    }

    /** The problems that can be trusted. */
    public List<Problem> firmProblems() {
        return problems.stream()
                .limit(unparsed ? 1 : problems.size())
                .map(Unit.Placed::problem)
                .toList();
    }
}
