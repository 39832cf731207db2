/** Line differences, for failed checks and command tests. */
@NullMarked
package litmus.internal.diff;

import org.jspecify.annotations.NullMarked;
