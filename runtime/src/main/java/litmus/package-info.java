/** The test language as a library: {@code import static litmus.Litmus.*;}. */
@NullMarked
package litmus;

import org.jspecify.annotations.NullMarked;
