package litmus.internal.sandbox;

import java.util.Collection;
import java.util.List;

/**
 * What a student's code may use beyond its own: that which the master's solution uses.
 *
 * @param sharedNames the master's declarations that the code may name
 * @param permits such as {@code read secret.txt}
 * @param isLearning whether the code is that solution, and so is given every permit that it asks for
 * @param writesTests whether the code is a student's tests of that solution
 */
public record StudentRights(List<String> sharedNames, List<String> permits, boolean isLearning, boolean writesTests) {
    public static final StudentRights NONE = new StudentRights(List.of(), List.of(), false, false);

    /** For tests of a solution that declares these names. */
    public StudentRights forTestsOf(Collection<String> names) {
        return new StudentRights(List.copyOf(names), permits, false, true);
    }
}
