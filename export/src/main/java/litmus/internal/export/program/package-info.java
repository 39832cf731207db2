/**
 * Writes one notebook's story as Java. Start at {@link litmus.internal.export.program.Translation}.
 *
 * <p>{@code Layout} gives each piece of code a {@code ClassDraft} in which its names mean what they meant in the session.
 * {@code SourceSetChooser} parts the program from its tests, and {@code FieldInitializers} decides where a variable is set. {@code TestClass}
 * writes the tests and the {@code StepWriter} between them. An {@code CompiledProgram} compiles the result before anything is saved.
 */
@NullMarked
package litmus.internal.export.program;

import org.jspecify.annotations.NullMarked;
