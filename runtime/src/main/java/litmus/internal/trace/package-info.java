/** Recording what the user's code does, for {@code %%trace} and {@code %trace}. It runs none of that code itself. */
@NullMarked
package litmus.internal.trace;

import org.jspecify.annotations.NullMarked;
