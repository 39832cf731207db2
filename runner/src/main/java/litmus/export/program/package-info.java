/**
 * Writes one notebook's story as Java. Start at {@link litmus.export.program.Translation}.
 *
 * <p>{@code Layout} gives each piece of code a {@code Home} in which its names mean what they meant in the session.
 * {@code Sides} parts the program from its tests, and {@code Fields} decides where a variable is set. {@code TestClass}
 * writes the tests and the {@code Steps} between them. An {@code Attempt} compiles the result before anything is saved.
 */
@NullMarked
package litmus.export.program;

import org.jspecify.annotations.NullMarked;
