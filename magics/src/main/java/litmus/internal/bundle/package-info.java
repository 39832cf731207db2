/** Tables, errors and points as Jupyter's display data. */
@NullMarked
package litmus.internal.bundle;

import org.jspecify.annotations.NullMarked;
