/**
 * The {@code .tspec} format. Start at {@link ParsedSpec}: {@code DirectiveLexer} cuts the bytes into directives, with
 * {@code PayloadReader} for those that have a byte count, and {@code ScenarioParser} groups them into commands and
 * tests. The lines below a shorthand command are its {@link Transcript}.
 */
@NullMarked
package litmus.internal.tspec.syntax;

import org.jspecify.annotations.NullMarked;
