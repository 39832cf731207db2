/** How places in the user's code are worked out. */
@NullMarked
package litmus.internal.result;

import org.jspecify.annotations.NullMarked;
