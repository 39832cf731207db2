/** Turning the user's values and exceptions into text, whatever their own code does. */
@NullMarked
package litmus.internal.value;

import org.jspecify.annotations.NullMarked;
