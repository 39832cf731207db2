/** The command line. A subcommand is a picocli command and one line in {@link litmus.internal.cli.Subcommands}. */
@NullMarked
package litmus.internal.cli;

import org.jspecify.annotations.NullMarked;
