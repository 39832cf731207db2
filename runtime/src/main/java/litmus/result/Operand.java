package litmus.result;

/**
 * The value of one subexpression of a check.
 *
 * @param source the subexpression's text
 * @param anchor the offset in {@link Failure#source} of the operator or name that a diagram points at
 */
public record Operand(String source, int anchor, String value) {}
