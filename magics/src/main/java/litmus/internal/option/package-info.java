/** The options that {@code litmus test} and {@code %tests} share, and what they mean. */
@NullMarked
package litmus.internal.option;

import org.jspecify.annotations.NullMarked;
