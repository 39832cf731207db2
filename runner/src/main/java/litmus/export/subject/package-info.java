/**
 * What an export starts from: a {@link litmus.export.subject.Subject}, with its data files and libraries. Every later stage
 * speaks to the user through {@link litmus.export.subject.Remarks}.
 */
@NullMarked
package litmus.export.subject;

import org.jspecify.annotations.NullMarked;
