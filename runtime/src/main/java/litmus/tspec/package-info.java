/**
 * Command tests: strum's {@code .tspec} format, and a shorthand in cram's style.
 *
 * <pre>{@code
 * Spec spec = Spec.parse("$ echo hi\nhi\n", Location.inFile("hello.tspec", 1));
 * try (SpecRunner runner = new SpecRunner(Settings.in(Path.of("tests")))) {
 *     for (CommandTest test : runner.tests(spec, false)) {
 *         TestResult result = test.run();
 *     }
 * }
 * }</pre>
 */
@NullMarked
package litmus.tspec;

import org.jspecify.annotations.NullMarked;
