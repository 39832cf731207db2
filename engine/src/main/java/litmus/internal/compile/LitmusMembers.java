package litmus.internal.compile;

import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.Name;
import litmus.internal.compile.StateUse.Trait;

/** What is known of Litmus's own classes, and of their members, where a cell uses them. */
final class LitmusMembers {
    private LitmusMembers() {}

    /** {@code owner} is the qualified name of the class that is or declares the element. */
    static Set<Trait> traitsOf(String owner, Element element) {
        if (!owner.startsWith("litmus.") || owner.startsWith("litmus.internal.")) {
            return Set.of();
        }
        Name name = element.getSimpleName();
        if (owner.startsWith("litmus.display.")) {
            return Set.of(name.contentEquals("registerRenderer") ? Trait.REGISTERS_GLOBALLY : Trait.DISPLAYS);
        } else if (name.contentEquals("REGISTER_PRINTER")) {
            return Set.of(Trait.USES_CHECKS, Trait.REGISTERS_GLOBALLY);
        } else if (name.contentEquals("ctest_do")) {
            return Set.of(Trait.USES_CHECKS, Trait.RUNS_TESTS);
        }
        // A row of a JUnit class is a call into litmus.platform, which the user did not write.
        return owner.startsWith("litmus.platform.") ? Set.of() : Set.of(Trait.USES_CHECKS);
    }
}
