package litmus.internal.source;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import litmus.internal.result.FailureKind;
import litmus.internal.session.CellFailure;
import litmus.internal.session.CompileProblem;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.session.CellError;

/**
 * A reason why the user's text does not compile.
 *
 * @param missing what it needs and no cell has defined yet, such as {@code method isLeap(int)}; otherwise empty
 * @param advice the cause in plain words and the fix, to go with javac's message; may be empty
 * @param isLikelySlip whether the missing name looks like a slip, so that code which waits for it shows the advice too
 * @param lackedMethod where a class lacks a method that it must override, a header for that method; otherwise empty
 */
public record Problem(
        SourceSpan span, String message, String missing, String advice, boolean isLikelySlip, String lackedMethod) {
    private static final int SHOWN = 10;

    public Problem(SourceSpan span, String message, String missing) {
        this(span, message, missing, "", false, "");
    }

    public static Problem of(CompileProblem sent, Source source) {
        return new Problem(
                source.at(sent.offset()), sent.message(), sent.missing(), sent.advice(), false, sent.lackedMethod());
    }

    public CompileProblem inCell(int cell) {
        return new CompileProblem(cell, span.start(), message, missing, advice, lackedMethod);
    }

    public Problem withAdvice(String text) {
        return new Problem(span, message, missing, text, isLikelySlip, lackedMethod);
    }

    public Problem asLikelySlip() {
        return new Problem(span, message, missing, advice, true, lackedMethod);
    }

    public Problem withLackedMethod(String header) {
        return new Problem(span, message, missing, advice, isLikelySlip, header);
    }

    /** The place, the line with its caret, and the advice. */
    public List<String> details() {
        return Stream.of(Stream.of("  at " + location()), span.caret().stream(), advice.lines())
                .flatMap(lines -> lines)
                .toList();
    }

    /** The place and the advice, on one line. */
    public String briefAdvice() {
        return "At " + location() + ": " + advice;
    }

    /** What to add to a sentence, without its full stop, that says which names some code waits for. */
    public static String adviceOnSlips(List<Problem> problems) {
        return problems.stream()
                .filter(Problem::isLikelySlip)
                .findFirst()
                .map(slip -> ". " + slip.briefAdvice())
                .orElse("");
    }

    public Location location() {
        return span.location();
    }

    public Failure failure() {
        return FailureKind.COMPILE
                .failure(message, location())
                .withTrace(span.caret())
                .withNotes(advice.isEmpty() ? List.of() : List.of(advice));
    }

    /** The error of a cell with these problems, of which there is at least one. */
    public static CellFailure failure(List<Problem> problems) {
        List<String> details = new ArrayList<>();
        for (Problem problem : problems.subList(0, Math.min(problems.size(), SHOWN))) {
            if (!details.isEmpty()) {
                details.add("");
                details.addAll(problem.message().lines().toList());
            }
            details.addAll(problem.details());
        }
        if (problems.size() > SHOWN) {
            details.add("… and " + (problems.size() - SHOWN) + " more errors");
        }
        Problem first = problems.get(0);
        return new CellFailure(CellError.compile(first.message(), first.location(), details));
    }
}
