/**
 * Compiling the code that declares nothing lasting: statements, tests, and trials of declarations. It takes one javac
 * pass against the classes that JShell made, where a JShell snippet takes three or four.
 */
@NullMarked
package litmus.internal.compile;

import org.jspecify.annotations.NullMarked;
