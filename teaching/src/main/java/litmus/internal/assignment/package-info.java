/** A teacher's master notebook: its markers, and the students' copy that is made from it. */
@NullMarked
package litmus.internal.assignment;

import org.jspecify.annotations.NullMarked;
