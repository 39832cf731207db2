/**
 * {@code litmus repl}: a session at a terminal, or on piped input. {@code Prompt} reads entries from a {@code Console},
 * and {@code ConsoleFrontend} prints the events. For {@code /save}, start at {@code SavedSession}.
 */
@NullMarked
package litmus.internal.repl;

import org.jspecify.annotations.NullMarked;
