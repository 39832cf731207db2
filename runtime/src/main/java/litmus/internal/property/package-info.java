/**
 * Properties. A generator makes its value from a sequence of whole numbers, its choices. A failing case is shrunk by
 * editing that sequence and running the case again, so no generator needs to know how to shrink.
 */
@NullMarked
package litmus.internal.property;

import org.jspecify.annotations.NullMarked;
