/** Opens sessions as every door does: with the runner's magics and the user's {@code LITMUS_*} settings. */
@NullMarked
package litmus.setup;

import org.jspecify.annotations.NullMarked;
