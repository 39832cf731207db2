/** Writing the user's files safely. */
@NullMarked
package litmus.file;

import org.jspecify.annotations.NullMarked;
