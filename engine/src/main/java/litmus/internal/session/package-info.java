/**
 * The contract of a session: cell text in, events out. A user's failure is data, and only misuse throws.
 *
 * <pre>{@code
 * try (Session session = Engine.open(SessionOptions.builder().build(), System.out::println)) {
 *     session.evaluate(Cell.of("int twice(int n) { return 2 * n; }", 1));
 *     session.evaluate(Cell.of("TEST_CASE(\"doubles\") { CHECK(twice(2) == 4); }", 2));
 *     Status verdict = session.results().get(0).status();
 * }
 * }</pre>
 */
@NullMarked
package litmus.internal.session;

import org.jspecify.annotations.NullMarked;
