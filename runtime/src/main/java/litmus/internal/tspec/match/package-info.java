/**
 * Compares output with what was expected, as it arrives and in constant memory. A counted command has an {@link
 * litmus.internal.tspec.match.ExpectationCheck} for each expectation, and a shorthand command a {@link
 * litmus.internal.tspec.match.TranscriptMatcher}.
 */
@NullMarked
package litmus.internal.tspec.match;

import org.jspecify.annotations.NullMarked;
