/** {@code litmus repl}: a session at a terminal, or on piped input. */
@NullMarked
package litmus.internal.repl;

import org.jspecify.annotations.NullMarked;
