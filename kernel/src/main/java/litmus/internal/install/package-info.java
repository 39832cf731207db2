/** The package that is running, and what it keeps on the user's machine. */
@NullMarked
package litmus.internal.install;

import org.jspecify.annotations.NullMarked;
