/** Measures how long a piece of code takes, for {@code %timeit}. */
@NullMarked
package litmus.internal.timing;

import org.jspecify.annotations.NullMarked;
