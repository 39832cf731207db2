/** Stopping code that does not ask to be stopped. */
@NullMarked
package litmus.internal.stop;

import org.jspecify.annotations.NullMarked;
