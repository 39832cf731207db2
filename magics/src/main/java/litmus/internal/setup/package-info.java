/** Opens sessions as every front end does: with the runner's magics and the user's {@code LITMUS_*} settings. */
@NullMarked
package litmus.internal.setup;

import org.jspecify.annotations.NullMarked;
