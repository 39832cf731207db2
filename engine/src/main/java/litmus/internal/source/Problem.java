package litmus.internal.source;

import java.util.ArrayList;
import java.util.List;
import litmus.internal.result.FailureKind;
import litmus.internal.session.CellFailure;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.session.CellError;

/**
 * A reason why the user's text does not compile.
 *
 * @param missing what it needs and no cell has defined yet, such as {@code method isLeap(int)}; otherwise empty
 */
public record Problem(SourceSpan span, String message, String missing) {
    private static final int SHOWN = 10;

    public Location location() {
        return span.location();
    }

    public Failure failure() {

        return FailureKind.COMPILE.failure(message, location()).withTrace(span.caret());
    }

    /** The error of a cell with these problems, of which there is at least one. */
    public static CellFailure failure(List<Problem> problems) {
        List<String> details = new ArrayList<>();
        for (Problem problem : problems.subList(0, Math.min(problems.size(), SHOWN))) {
            if (!details.isEmpty()) {
                details.add("");
                details.addAll(problem.message().lines().toList());
            }
            details.add("  at " + problem.location());
            details.addAll(problem.span().caret());
        }
        if (problems.size() > SHOWN) {
            details.add("… and " + (problems.size() - SHOWN) + " more errors");
        }
        Problem first = problems.get(0);
        return new CellFailure(CellError.compile(first.message(), first.location(), details));
    }
}
