/** A session in a process of its own, which bubblewrap keeps from the rest of the machine. */
@NullMarked
package litmus.sandbox;

import org.jspecify.annotations.NullMarked;
