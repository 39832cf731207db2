/** The results of mutation testing as text and as JSON. */
@NullMarked
package litmus.internal.mutation;

import org.jspecify.annotations.NullMarked;
