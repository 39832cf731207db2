/**
 * What an export starts from: an {@code ExportInput}, with its data files and libraries. Every later stage speaks to the
 * user through {@code ExportNotes}.
 */
@NullMarked
package litmus.internal.export.input;

import org.jspecify.annotations.NullMarked;
