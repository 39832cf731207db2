package litmus.internal.session;

/**
 * An error of the compiler's in one of several cells, as plain data that can pass between processes.
 *
 * @param cell the cell's index among them
 * @param offset in the cell's text
 */
public record CompileProblem(
        int cell, int offset, String message, String missing, String advice, String lackedMethod) {}
