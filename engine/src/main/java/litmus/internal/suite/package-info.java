/** A session's tests: compiling them, deciding which a change affects, and running those. */
@NullMarked
package litmus.internal.suite;

import org.jspecify.annotations.NullMarked;
