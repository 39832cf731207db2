/**
 * Litmus's tests as JUnit tests, which is what {@code litmus export} writes.
 *
 * <pre>{@code
 * @LitmusTests
 * class StackTest {
 *     @Step @Order(10) static void fill() { stack.push(1); }
 *     @Test @Order(20) void pops() { CHECK(stack.pop() == 1); }
 * }
 * }</pre>
 */
@NullMarked
package litmus.junit;

import org.jspecify.annotations.NullMarked;
