/** The host's side of the debugger: sources, breakpoints, and compiling the code that is evaluated in a frame. */
@NullMarked
package litmus.internal.debugger;

import org.jspecify.annotations.NullMarked;
