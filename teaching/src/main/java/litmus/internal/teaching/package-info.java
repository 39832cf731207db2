/** The commands {@code litmus assign} and {@code litmus grade}. */
@NullMarked
package litmus.internal.teaching;

import org.jspecify.annotations.NullMarked;
