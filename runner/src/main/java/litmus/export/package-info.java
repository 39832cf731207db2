/**
 * Turns what a session did into a Maven project.
 *
 * <p>A {@link litmus.export.Timeline} reads the session's journal. {@link litmus.export.Plot} lists what ran, and
 * {@link litmus.export.Slice} keeps what the verdicts rest on. {@link litmus.export.Versions} says which definition each
 * name meant at each moment, and {@link litmus.export.Layout} gives each piece of code a class in which its names mean
 * just that. The rest writes files, and compiles them before any is saved.
 */
@NullMarked
package litmus.export;

import org.jspecify.annotations.NullMarked;
