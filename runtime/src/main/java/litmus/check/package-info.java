/** Checks and blocks at run time. The javac plugin writes the calls to {@link LitmusProbe} and {@link LitmusScope}. */
@NullMarked
package litmus.check;

import org.jspecify.annotations.NullMarked;
