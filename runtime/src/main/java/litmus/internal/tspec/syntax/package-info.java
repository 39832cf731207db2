/**
 * The {@code .tspec} format. {@link litmus.internal.tspec.syntax.Reading} is the way in: {@code DirectiveLexer} cuts the bytes into
 * directives, with {@code Payloads} for the counted ones, and {@code Parser} groups those into commands and scenarios.
 * The lines below a shorthand command are its {@link litmus.internal.tspec.syntax.Transcript}.
 */
@NullMarked
package litmus.internal.tspec.syntax;

import org.jspecify.annotations.NullMarked;
