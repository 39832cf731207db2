/** Writing the user's files safely. */
@NullMarked
package litmus.internal.file;

import org.jspecify.annotations.NullMarked;
