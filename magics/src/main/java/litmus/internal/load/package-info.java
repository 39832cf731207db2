/** The part of {@code %load} that compiles source files which declare a package. */
@NullMarked
package litmus.internal.load;

import org.jspecify.annotations.NullMarked;
