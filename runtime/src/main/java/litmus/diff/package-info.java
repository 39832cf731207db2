/** Line differences, for failed checks and command tests. */
@NullMarked
package litmus.diff;

import org.jspecify.annotations.NullMarked;
