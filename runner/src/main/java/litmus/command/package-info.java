/** {@code litmus test}: finds the files, runs each, writes the reports and gives the exit status. */
@NullMarked
package litmus.command;

import org.jspecify.annotations.NullMarked;
