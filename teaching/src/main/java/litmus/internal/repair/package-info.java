/**
 * Makes a student's code compile by putting a stub in the place of each body that does not, so that an error costs only
 * the tests that reach it. Every line keeps its number.
 *
 * <p>{@link litmus.internal.repair.SyntaxRepair} needs only a parser, and runs in the grader. {@link
 * litmus.internal.repair.CompileRepair} asks the compiler in the sandbox. {@link litmus.internal.repair.BrokenCode} keeps
 * the errors for the feedback.
 */
@NullMarked
package litmus.internal.repair;

import org.jspecify.annotations.NullMarked;
