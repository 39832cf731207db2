/** The worker's side of the debugger, and its messages. No class here is loaded until the debugger is turned on. */
@NullMarked
package litmus.internal.debug;

import org.jspecify.annotations.NullMarked;
