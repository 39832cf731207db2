package litmus.internal.tspec;

import java.util.ArrayList;
import java.util.List;
import litmus.internal.process.Deadline;
import litmus.internal.tspec.match.ExpectationCheck;
import litmus.internal.tspec.match.StreamExcerpt;
import litmus.internal.tspec.syntax.Command;
import litmus.internal.tspec.syntax.Directive;
import litmus.internal.tspec.syntax.Keyword;

/** What a command did. It is filled in as the command runs, so it also holds what came before a time-out. */
final class CommandOutcome {
    final Command command;
    final Deadline deadline;
    /** For a shorthand command, both streams. */
    final StreamExcerpt stdout;

    final StreamExcerpt stderr;
    final List<ExpectationCheck> checks = new ArrayList<>();
    int status;
    boolean transcriptMatches = true;
    boolean skippedPattern;

    /** Keeps as much of each stream as is expected of it, and {@code keptBytes} more. */
    CommandOutcome(Command command, Deadline deadline, long keptBytes) {
        this.command = command;
        this.deadline = deadline;
        this.stdout =
                new StreamExcerpt(keptBytes + command.head().payload().length() + length(command, Keyword.STDOUT));
        this.stderr = new StreamExcerpt(keptBytes + length(command, Keyword.STDERR));
    }

    int expectedStatus() {
        return command instanceof Command.ShorthandCommand shorthand
                ? shorthand.expected().status()
                : command.field(Keyword.RETURN).map(Directive::number).orElse(0);
    }

    private static int length(Command command, Keyword stream) {
        return command.field(stream).map(field -> field.payload().length()).orElse(0);
    }
}
