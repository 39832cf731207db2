/** A session's tests: compiling them, deciding which a change affects, and running those. */
@NullMarked
package litmus.suite;

import org.jspecify.annotations.NullMarked;
