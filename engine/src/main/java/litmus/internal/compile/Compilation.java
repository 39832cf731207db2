package litmus.internal.compile;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import litmus.internal.source.Problem;

/**
 * What javac made of some units.
 *
 * @param unparsed whether the problems are syntax errors, of which only the first in each unit can be trusted
 * @param classes by binary name; of no use if there are problems
 * @param usages by a wrapper's binary name, a dot, and the name of its member
 */
public record Compilation(
        List<Unit.Placed> problems, boolean unparsed, Map<String, byte[]> classes, Map<String, Usage> usages) {
    public Usage usage(Unit unit, String member) {
        return usages.getOrDefault(unit.binaryName() + "." + member, Usage.NONE);
    }

    Compilation plus(Compilation other) {
        Map<String, byte[]> allClasses = new HashMap<>(classes);
        allClasses.putAll(other.classes);
        Map<String, Usage> allUsages = new HashMap<>(usages);
        allUsages.putAll(other.usages);
        return new Compilation(
                Stream.concat(problems.stream(), other.problems.stream()).toList(),
                unparsed || other.unparsed,
                allClasses,
                allUsages);
    }

    /** The problems that can be trusted. */
    public List<Problem> firmProblems() {
        return problems.stream()
                .limit(unparsed ? 1 : problems.size())
                .map(Unit.Placed::problem)
                .toList();
    }
}
