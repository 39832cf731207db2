/** What the {@code ctest_…} functions give and take. */
@NullMarked
package litmus.ctest;

import org.jspecify.annotations.NullMarked;
