/** {@code litmus repl}: a session at a terminal, or on piped input. */
@NullMarked
package litmus.repl;

import org.jspecify.annotations.NullMarked;
