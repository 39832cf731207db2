/** {@code %load}, which brings scripts, notebooks and source files into a session. */
@NullMarked
package litmus.internal.load;

import org.jspecify.annotations.NullMarked;
