/** Marks submissions against a master's tests, and writes the sheet and the pages. */
@NullMarked
package litmus.internal.grade;

import org.jspecify.annotations.NullMarked;
