package litmus.match;

import java.util.Optional;
import litmus.internal.code.CodeFacts;
import litmus.internal.code.CodeSource;
import litmus.internal.run.Misuse;
import litmus.result.Location;
import org.jspecify.annotations.Nullable;

/** A method or a class with the user's code that it calls, as the rules of {@code CHECK_CODE} see it. */
public final class JudgedCode {
    final CodeFacts facts;
    private @Nullable Location blamed;

    private JudgedCode(CodeFacts facts) {
        this.facts = facts;
    }

    /** Takes a name as {@code CHECK_CODE} does, and throws if it names nothing. */
    public static JudgedCode named(@Nullable String name) {
        if (name == null || name.isBlank()) {
            throw new Misuse(
                    "CHECK_CODE takes the name of a method or a class, as in CHECK_CODE(\"sum\", isRecursive()).");
        }
        return new JudgedCode(CodeSource.read(name));
    }

    /** Where it reaches code that is not written yet. */
    public Optional<Location> stub() {
        return facts.stub();
    }

    /** The first line that a rule has described, or else the declaration. */
    public Location location() {
        return blamed == null ? facts.location() : blamed;
    }

    String blame(CodeFacts.Finding finding) {
        if (blamed == null) {
            blamed = finding.location();
        }
        return finding.text() + " (" + finding.location() + ")";
    }

    @Override
    public String toString() {
        return facts.name();
    }
}
