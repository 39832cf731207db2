/** {@code litmus test}: finds the files, runs each, writes the reports and gives the exit status. */
@NullMarked
package litmus.internal.command;

import org.jspecify.annotations.NullMarked;
