/**
 * Compares output with what was expected, as it arrives and in constant memory. A counted command has a {@link
 * litmus.tspec.match.Check} for each expectation, and a shorthand command a {@link
 * litmus.tspec.match.TranscriptMatcher}.
 */
@NullMarked
package litmus.tspec.match;

import org.jspecify.annotations.NullMarked;
