/** Stopping the user's code, even if it ignores interrupts. */
@NullMarked
package litmus.internal.stop;

import org.jspecify.annotations.NullMarked;
