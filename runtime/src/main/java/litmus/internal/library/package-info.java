/** Holds and runs tests where there is no session: in a program, or in the JDK's {@code jshell}. */
@NullMarked
package litmus.internal.library;

import org.jspecify.annotations.NullMarked;
