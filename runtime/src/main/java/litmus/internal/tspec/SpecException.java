package litmus.internal.tspec;

import java.util.ArrayList;
import java.util.List;
import litmus.result.Failure;

/** A spec is malformed. The message gives every problem with its position and its notes, a line each. */
public final class SpecException extends Exception {
    private static final long serialVersionUID = 1L;

    private final transient List<Failure> problems;

    SpecException(List<Failure> problems) {
        super(describe(problems), null, false, false);
        this.problems = List.copyOf(problems);
    }

    /** At least one, in the order of their lines. */
    public List<Failure> problems() {
        return problems;
    }

    private static String describe(List<Failure> problems) {
        List<String> lines = new ArrayList<>();
        for (Failure problem : problems) {
            lines.add(problem.location() + ": " + problem.message());
            problem.notes().forEach(note -> lines.add("  NOTE: " + note));
        }
        return String.join("\n", lines);
    }
}
