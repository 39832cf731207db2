/** Input for the user's code that does not come from a keyboard. */
@NullMarked
package litmus.input;

import org.jspecify.annotations.NullMarked;
