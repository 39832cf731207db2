/** Records over a byte stream, between Litmus's own processes. */
@NullMarked
package litmus.internal.wire;

import org.jspecify.annotations.NullMarked;
