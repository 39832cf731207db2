/** Generators of values for {@code FOR_ALL}. */
@NullMarked
package litmus.property;

import org.jspecify.annotations.NullMarked;
