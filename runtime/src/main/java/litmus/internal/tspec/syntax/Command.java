package litmus.internal.tspec.syntax;

import java.util.List;
import java.util.Optional;

/** A command, and what is expected of it. */
public sealed interface Command {
    /** The {@code :command} or {@code $} that starts it. */
    Directive head();

    /** The directives that belong to it, in their order. */
    List<Directive> fields();

    String name();

    default Optional<Directive> field(Keyword keyword) {
        return fields().stream().filter(field -> field.keyword() == keyword).findFirst();
    }

    /** A program and its arguments, run with no shell. */
    record ProgramCommand(Directive head, List<Directive> fields, List<String> words) implements Command {
        @Override
        public String name() {
            return head.argument().text();
        }

        public String commandLine() {
            return words.get(0)
                    + field(Keyword.ARGS)
                            .map(args -> " " + args.payload().text())
                            .orElse("");
        }
    }

    /** A script for the test's shell. */
    record ShorthandCommand(Directive head, List<Directive> fields, Transcript expected) implements Command {
        @Override
        public String name() {
            return "$ " + firstLine();
        }

        String firstLine() {
            return head.argument().text().strip().lines().findFirst().orElse("");
        }
    }
}
