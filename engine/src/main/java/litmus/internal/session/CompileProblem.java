package litmus.internal.session;

import litmus.internal.source.Problem;
import litmus.internal.source.Source;

/**
 * A {@link Problem} in one of several cells, as plain data that can pass between processes.
 *
 * @param cell the cell's index among them
 * @param offset in the cell's text
 */
public record CompileProblem(int cell, int offset, String message, String missing, String advice, String lackedMethod) {
    public static CompileProblem of(int cell, Problem problem) {
        return new CompileProblem(
                cell,
                problem.span().start(),
                problem.message(),
                problem.missing(),
                problem.advice(),
                problem.lackedMethod());
    }

    public Problem in(Source source) {
        return new Problem(source.at(offset), message, missing, advice, false, lackedMethod);
    }
}
