/** A notebook as one self-contained HTML page. */
@NullMarked
package litmus.page;

import org.jspecify.annotations.NullMarked;
