/**
 * Command tests: strum's {@code .tspec} format, and a shorthand in cram's style.
 *
 * <pre>{@code
 * Spec spec = Spec.parse("$ echo hi\nhi\n", Location.inFile("hello.tspec", 1));
 * try (SpecRunner runner = new SpecRunner(CommandSettings.in(Path.of("tests")))) {
 *     for (CommandTest test : runner.tests(spec, false)) {
 *         TestResult result = test.run();
 *     }
 * }
 * }</pre>
 *
 * <p>A test is a {@code ScenarioRun}. Its {@code CommandRunner} gives a {@code CommandOutcome} for each command, which
 * {@code MismatchFailures} puts into words and {@code SpecRecorder} into new expectations. The format is in {@link
 * litmus.internal.tspec.syntax}, and the comparing of output in {@link litmus.internal.tspec.match}.
 */
@NullMarked
package litmus.internal.tspec;

import org.jspecify.annotations.NullMarked;
