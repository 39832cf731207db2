/** Helpers for results: mapping stack frames to the user's lines, and the kinds of failure that Litmus reports. */
@NullMarked
package litmus.internal.result;

import org.jspecify.annotations.NullMarked;
