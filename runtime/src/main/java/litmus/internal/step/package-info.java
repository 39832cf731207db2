/** Following the user's code call by call and line by line, for traces and the debugger. */
@NullMarked
package litmus.internal.step;

import org.jspecify.annotations.NullMarked;
