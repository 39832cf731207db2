/** A session in a process of its own, which bubblewrap keeps from the rest of the machine. */
@NullMarked
package litmus.internal.sandbox;

import org.jspecify.annotations.NullMarked;
