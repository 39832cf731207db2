/** The built-in magics, one class each. */
@NullMarked
package litmus.internal.magic;

import org.jspecify.annotations.NullMarked;
