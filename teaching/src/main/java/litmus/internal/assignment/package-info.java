/**
 * A teacher's notebook, the <em>master</em>, and the students' copy that is made from it, the <em>handout</em>.
 *
 * <p>{@code Markers} finds the {@code Region}s of each cell, such as the lines from {@code // BEGIN SOLUTION} to
 * {@code // END SOLUTION}. {@code StudentCells} removes them, and puts a <em>stub</em> in each solution's place: code that
 * compiles, and that fails with "not written yet". {@code Handout} runs both notebooks to check them.
 */
@NullMarked
package litmus.internal.assignment;

import org.jspecify.annotations.NullMarked;
