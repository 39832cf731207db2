/** The command line. A subcommand is a picocli command and one line in {@link litmus.cli.Subcommands}. */
@NullMarked
package litmus.cli;

import org.jspecify.annotations.NullMarked;
