/**
 * Keeps a student's code away from the tests and from Litmus, in the worker of a graded session. The host refuses what
 * the code names. {@link litmus.internal.isolation.AccessGuard} refuses what it tries to reach while it runs.
 */
@NullMarked
package litmus.internal.isolation;

import org.jspecify.annotations.NullMarked;
