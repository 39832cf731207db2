/**
 * Writes one notebook's history as Java. Start at {@code TranslatedNotebook}.
 *
 * <p>{@code ClassLayout} gives each piece of code a {@code ClassDraft} in which its names mean what they meant in the
 * session. {@code SourceSetChooser} separates the program from its tests, and {@code FieldInitializers} decides where a
 * variable is set. {@code TestClassWriter} writes the tests, and the steps between them. {@code CompiledProgram} compiles
 * the result before anything is saved.
 */
@NullMarked
package litmus.internal.export.program;

import org.jspecify.annotations.NullMarked;
