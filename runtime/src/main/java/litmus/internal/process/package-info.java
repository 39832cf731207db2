/** Starting other programs, reading what they print, and ending them. */
@NullMarked
package litmus.internal.process;

import org.jspecify.annotations.NullMarked;
