/** The registry behind {@code ctest_do}. */
@NullMarked
package litmus.internal.ctest;

import org.jspecify.annotations.NullMarked;
