/** Starting and ending other programs. */
@NullMarked
package litmus.process;

import org.jspecify.annotations.NullMarked;
