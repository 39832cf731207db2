package litmus.internal.tspec.syntax;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import litmus.internal.tspec.syntax.Command.ProgramCommand;
import litmus.internal.tspec.syntax.Command.ShorthandCommand;
import litmus.result.Location;
import litmus.result.Tags;
import litmus.result.TestInfo;

/** Groups directives into commands and tests, and checks that they make sense together. */
final class ScenarioParser {
    private final Location start;
    private final SpecProblems problems;

    ScenarioParser(Location start, SpecProblems problems) {
        this.start = start;
        this.problems = problems;
    }

    List<Scenario> parse(List<Directive> directives) {
        List<Scenario> scenarios = new ArrayList<>();
        Optional<Directive> specTimeout = Optional.empty();
        for (List<Directive> part : splitBefore(directives, Set.of(Keyword.TEST))) {
            Directive first = part.get(0);
            boolean named = first.keyword() == Keyword.TEST;
            Optional<Directive> timeout = specTimeout;
            List<Command> commands = new ArrayList<>();
            List<Directive> body = part.subList(named ? 1 : 0, part.size());
            for (List<Directive> group : splitBefore(body, Set.of(Keyword.COMMAND, Keyword.SHELL))) {
                group.forEach(this::checkValue);
                switch (group.get(0).keyword()) {
                    case COMMAND -> commands.add(program(group.get(0), fields(group)));
                    case SHELL -> commands.add(shorthand(group.get(0), fields(group)));
                    default -> timeout = leadingTimeout(group);
                }
            }
            if (!commands.isEmpty()) {
                scenarios.add(new Scenario(info(named ? first : commands.get(0).head(), commands), commands, timeout));
            } else if (named) {
                report(first, "the test " + Escapes.quote(first.argument()) + " has no command");
            }
            if (!named) {
                specTimeout = timeout;
            }
        }
        return scenarios;
    }

    private TestInfo info(Directive head, List<Command> commands) {
        String name = head.keyword() == Keyword.SHELL && commands.get(0) instanceof ShorthandCommand first
                ? first.firstLine()
                : head.argument().text();
        return new TestInfo(name, Tags.NONE, start.plusLines(head.span().line()));
    }

    private static List<List<Directive>> splitBefore(List<Directive> directives, Set<Keyword> heads) {
        List<List<Directive>> groups = new ArrayList<>();
        for (Directive directive : directives) {
            if (groups.isEmpty() || heads.contains(directive.keyword())) {
                groups.add(new ArrayList<>());
            }
            groups.get(groups.size() - 1).add(directive);
        }
        return groups;
    }

    private Optional<Directive> leadingTimeout(List<Directive> group) {
        for (Directive directive : group) {
            if (directive.keyword() != Keyword.TIMEOUT) {
                report(
                        directive,
                        directive.keyword().word() + " belongs to no command. Put \":command NAME\" above it.");
                return Optional.empty();
            }
        }
        return Optional.of(group.get(group.size() - 1));
    }

    private List<Directive> fields(List<Directive> group) {
        List<Directive> fields = List.copyOf(group.subList(1, group.size()));
        Set<Keyword> seen = EnumSet.noneOf(Keyword.class);
        for (Directive field : fields) {
            Keyword keyword = field.keyword();
            if (!seen.add(keyword) && !keyword.isSearch() && !keyword.checksFile()) {
                report(field, "a command has only one " + keyword.word(), "Is a \":command NAME\" line missing?");
            }
        }
        return fields;
    }

    private ProgramCommand program(Directive head, List<Directive> fields) {
        ProgramCommand bare = new ProgramCommand(head, fields, List.of());
        List<String> words = new ArrayList<>();
        bare.field(Keyword.EXECUTABLE)
                .ifPresentOrElse(
                        executable -> words.add(executable.payload().text()),
                        () -> report(
                                head, "the command " + Escapes.quote(head.argument()) + " has no :blob executable"));
        bare.field(Keyword.ARGS)
                .ifPresent(args -> ArgumentSplitter.split(args.payload().text())
                        .ifPresentOrElse(words::addAll, () -> report(args, "a quote in :blob args is not closed")));
        return new ProgramCommand(head, fields, List.copyOf(words));
    }

    private ShorthandCommand shorthand(Directive head, List<Directive> fields) {
        if (head.argument().text().isBlank()) {
            report(head, "expected a command after \"$ \"");
        }
        for (Directive field : fields) {
            if (!field.keyword().checksFile() && field.keyword() != Keyword.TIMEOUT) {
                report(
                        field,
                        field.keyword().word() + " cannot follow a \"$ \" command",
                        "Write its output below the command, and its exit status below that, as in [2].");
            }
        }
        return new ShorthandCommand(head, fields, Transcript.parse(head, problems));
    }

    private void checkValue(Directive directive) {
        Keyword keyword = directive.keyword();
        boolean isWords = keyword == Keyword.EXECUTABLE || keyword == Keyword.ARGS;
        Bytes name = isWords ? directive.payload() : directive.argument();
        if (keyword == Keyword.STDIN) {
            report(
                    directive,
                    ":blob stdin is reserved, and not supported",
                    "Commands get empty input. To give one some, use the shorthand: $ printf 'text' | program");
        } else if (keyword == Keyword.TIMEOUT && directive.number() < 1) {
            report(directive, ":int timeout must be at least 1 second");
        } else if (keyword == Keyword.EXECUTABLE && name.length() == 0 && problems.isEmpty()) {
            report(directive, ":blob executable is empty");
        } else if (name.octets().indexOf('\0') >= 0) {
            report(directive, "a NUL byte cannot stand in a name, a path or a command");
        } else if ((isWords || keyword.checksFile()) && !name.isUtf8()) {
            report(directive, Escapes.quote(name) + " is not UTF-8, as paths and arguments must be");
        }
    }

    private void report(Directive directive, String message, String... notes) {
        problems.add(directive.span().line(), message, notes);
    }
}
