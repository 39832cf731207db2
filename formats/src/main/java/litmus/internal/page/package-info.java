/** A notebook as one self-contained HTML page. */
@NullMarked
package litmus.internal.page;

import org.jspecify.annotations.NullMarked;
