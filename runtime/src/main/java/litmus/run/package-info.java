/** The code that a test or a block of the library runs. */
@NullMarked
package litmus.run;

import org.jspecify.annotations.NullMarked;
