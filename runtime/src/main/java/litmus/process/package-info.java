/** Starting other programs, reading what they print, and ending them. */
@NullMarked
package litmus.process;

import org.jspecify.annotations.NullMarked;
