/** Opens a session for any front end, with the built-in magics and the user's {@code LITMUS_*} settings. */
@NullMarked
package litmus.internal.setup;

import org.jspecify.annotations.NullMarked;
