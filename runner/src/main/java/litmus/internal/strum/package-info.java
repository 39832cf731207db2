/** {@code litmus tspec}: strum's targets, log and exit statuses, over the runtime's command tests. */
@NullMarked
package litmus.internal.strum;

import org.jspecify.annotations.NullMarked;
