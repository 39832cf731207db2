/** The built-in magics, one class each. */
@NullMarked
package litmus.magic;

import org.jspecify.annotations.NullMarked;
