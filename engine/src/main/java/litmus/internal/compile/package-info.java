/**
 * Compiles code that JShell need not remember: statements, tests, and dry runs of declarations. This takes one javac
 * pass against the classes that JShell made, where a JShell snippet takes three or four.
 */
@NullMarked
package litmus.internal.compile;

import org.jspecify.annotations.NullMarked;
