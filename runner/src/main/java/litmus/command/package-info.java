/** {@code litmus test}, for a {@code main} of one's own. */
@NullMarked
package litmus.command;

import org.jspecify.annotations.NullMarked;
