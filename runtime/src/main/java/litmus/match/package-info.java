/** Matchers, for {@code CHECK_THAT} and {@code CHECK_THROWS_MATCHES}. */
@NullMarked
package litmus.match;

import org.jspecify.annotations.NullMarked;
