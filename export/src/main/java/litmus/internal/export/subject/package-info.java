/**
 * What an export starts from: a {@link litmus.internal.export.subject.ExportInput}, with its data files and libraries. Every later stage
 * speaks to the user through {@link litmus.internal.export.subject.ExportNotes}.
 */
@NullMarked
package litmus.internal.export.subject;

import org.jspecify.annotations.NullMarked;
