package litmus.internal.tspec;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.internal.process.ByteSink;
import litmus.internal.process.Deadline;
import litmus.internal.tspec.match.StreamExcerpt;
import litmus.internal.tspec.match.TranscriptMatcher;
import litmus.internal.tspec.syntax.Bytes;
import litmus.internal.tspec.syntax.Command;
import litmus.internal.tspec.syntax.Directive;
import litmus.internal.tspec.syntax.Directive.DirectiveSpan;
import litmus.internal.tspec.syntax.Scenario;
import litmus.result.Status;
import litmus.result.TestResult;
import org.junit.jupiter.api.Test;

class PropertyTest extends Specs {
    private static final List<String> PIECES = List.of(
            "\n",
            "\n",
            "\n",
            "\n",
            "\r\n",
            "a",
            "b",
            " ",
            "$ ",
            "> ",
            "...",
            "[1]",
            "#",
            "\\",
            "*",
            "\t",
            "\0",
            "\377",
            "\303\251",
            ":test ",
            ":command ",
            ":blob stdout ",
            ":blob executable ",
            ":int return ",
            ":int timeout ",
            ":file_equals ",
            ":file_exists ",
            " (re)",
            " (glob)",
            " (esc)",
            " (no-eol)",
            "0",
            "1",
            "2",
            "'",
            "```");
    private static final List<String> LINES =
            List.of("a", "b", "", "...", "...", "* (glob)", "[ab]+ (re)", "a (no-eol)", "\\xff (esc)", "[1]", "#");

    private final Random random = new Random(20_260_101);

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String noise(int most) {
        return Stream.generate(() -> pick(PIECES))
                .limit(random.nextInt(most + 1))
                .collect(Collectors.joining());
    }

    private String counted(String header, String octets) {
        return header + " " + octets.length() + "\n" + octets + "\n" + pick(List.of("", "", "\n", "\n# remark\n"));
    }

    /** A well-formed command that prints the file of this name, with expectations that have nothing to do with it. */
    private String command(String file) {
        StringBuilder text = new StringBuilder();
        String script = "cat " + file + "; exit " + random.nextInt(2);
        if (random.nextBoolean()) {
            text.append("$ (").append(script).append(random.nextBoolean() ? ")\n" : "\n> )\n");
            for (int lines = random.nextInt(6); lines > 0; lines--) {
                text.append(pick(LINES)).append('\n');
            }
        } else {
            text.append(":command c\n").append(counted(":blob executable", "sh"));
            text.append(counted(":blob args", "-c '" + script + "'"));
            for (String check :
                    List.of(":blob stdout", ":blob stderr", ":blob stdout_contains", ":blob stdout_contains")) {
                text.append(random.nextInt(3) == 0 ? counted(check, noise(6)) : "");
            }
            text.append(pick(List.of("", "", ":int return 1\n", ":int timeout 50\n")));
        }
        String path = pick(List.of(file, "no such"));
        String operands = " " + path.length() + " " + path;
        return text
                + pick(List.of(
                        "",
                        "",
                        ":file_exists" + operands + "\n",
                        ":file_missing" + operands + "\n",
                        counted(":file_contains" + operands, noise(3)),
                        counted(":file_equals" + operands, noise(6))));
    }

    private Bytes spec() {
        StringBuilder text = new StringBuilder();
        for (int i = random.nextInt(3); i < 3; i++) {
            text.append(random.nextBoolean() ? ":test t" + i + "\n" : "").append(command("f" + i));
        }
        return random.nextBoolean() ? new Bytes(text.toString()) : new Bytes(text.toString()).withoutNewline();
    }

    private static List<Object> meaning(Spec spec) {
        List<Object> parts = new ArrayList<>();
        for (Scenario scenario : spec.scenarios()) {
            parts.add(scenario.info().name());
            for (Command command : scenario.commands()) {
                Stream.concat(Stream.of(command.head()), command.fields().stream())
                        .map(d -> new Directive(d.keyword(), d.argument(), d.payload(), new DirectiveSpan(0, 0, 0, 0)))
                        .forEach(parts::add);
            }
        }
        return parts;
    }

    private static void assertRoundTrip(Spec spec) throws SpecException {
        assertThat(meaning(Spec.parse(print(spec), START))).isEqualTo(meaning(spec));
    }

    @Test
    void printingOrSavingWithCrlfGivesTheSameSpec() throws SpecException {
        for (int i = 0; i < 2_000; i++) {
            Spec spec = Spec.parse(spec().array(), START);
            assertThat(spec.tests()).isNotEmpty();
            Bytes withCrlf = new Bytes(crlf(spec.parsed().source().octets()));
            assertThat(meaning(Spec.parse(withCrlf.array(), START))).isEqualTo(meaning(spec));
            assertRoundTrip(spec);
        }
    }

    @Test
    void aRecordedSpecPassesAndKeepsItsCommands() throws Exception {
        for (int i = 0; i < Integer.getInteger("litmus.rounds", 100); i++) {
            for (int file = 0; file < 3; file++) {
                Files.write(folder.resolve("f" + file), new Bytes(noise(12)).array());
            }
            Spec spec = Spec.parse(spec().array(), START);
            Spec recorded = Spec.parse(recording(spec, false).source(), START);
            assertThat(runAll(recorded))
                    .as(
                            "%s\nrecorded as\n%s",
                            spec.parsed().source().octets(),
                            recorded.parsed().source().octets())
                    .extracting(TestResult::status)
                    .containsOnly(Status.PASSED);
            assertThat(commandLines(recorded)).isEqualTo(commandLines(spec));
        }
    }

    private static List<Object> commandLines(Spec spec) {
        return spec.scenarios().stream()
                .flatMap(scenario -> scenario.commands().stream())
                .<Object>map(command -> command instanceof Command.ProgramCommand program
                        ? program.words()
                        : command.head().argument())
                .toList();
    }

    @Test
    void anyBytesParseOrGetAPositionedError() throws SpecException {
        int refused = 0;
        for (int i = 0; i < 15_000; i++) {
            Bytes source = damaged(i % 3);
            Spec spec;
            try {
                spec = Spec.parse(source.array(), START);
            } catch (SpecException e) {
                refused++;
                assertThat(e.problems())
                        .isNotEmpty()
                        .allMatch(problem -> problem.location().line() >= 1
                                && problem.location().line() <= source.lines().size());
                assertThat(withoutCounts(Bytes.of(Spec.fixCounts(source.array()))))
                        .isEqualTo(withoutCounts(source));
                continue;
            }
            assertRoundTrip(spec);
        }
        assertThat(refused).isBetween(5_000, 14_500);
    }

    private static String withoutCounts(Bytes source) {
        return source.octets().replaceAll("[0-9 ]", "");
    }

    private Bytes damaged(int kind) {
        if (kind == 0) {
            byte[] bytes = new byte[random.nextInt(60)];
            random.nextBytes(bytes);
            return Bytes.of(bytes);
        }
        if (kind == 1) {
            return new Bytes(noise(20));
        }
        String text = spec().octets();
        int at = random.nextInt(text.length());
        return new Bytes(
                text.substring(0, at) + noise(2) + text.substring(Math.min(text.length(), at + random.nextInt(9))));
    }

    @Test
    void matchersGiveOneVerdictHoweverTheReadsDivideTheOutput() throws SpecException {
        for (int i = 0; i < 3_000; i++) {
            String output = letters(random.nextInt(12), "ab\n");
            String wanted = letters(random.nextInt(5), "aab\n");
            String pattern = letters(random.nextInt(5), "ab?.");
            String lines = pattern.replace("a", "a\n")
                    .replace("b", "b\n")
                    .replace(".", "...\n")
                    .replace("?", "* (glob)\n");
            String regex = pattern.replace("a", "a\n")
                    .replace("b", "b\n")
                    .replace("?", "[ab]*\n")
                    .replace(".", "([ab]*(\n|\\z))*");
            Command command =
                    parse("$ x\n" + lines).scenarios().get(0).commands().get(0);
            TranscriptMatcher matcher =
                    new TranscriptMatcher(((Command.ShorthandCommand) command).expected(), Deadline.NEVER);

            StreamExcerpt excerpt = new StreamExcerpt(wanted.length());
            int at = 0;
            while (at < output.length()) {
                int length = 1 + random.nextInt(output.length() - at);
                ByteSink.all(List.of(matcher, excerpt)).accept(new Bytes(output.substring(at)).array(), length);
                at += length;
            }

            assertThat(excerpt.is(new Bytes(wanted))).isEqualTo(output.equals(wanted));
            assertThat(matcher.finish()).as("%s against %s", lines, output).isEqualTo(output.matches(regex));
        }
    }

    private String letters(int length, String alphabet) {
        StringBuilder text = new StringBuilder();
        random.ints(length, 0, alphabet.length()).forEach(index -> text.append(alphabet.charAt(index)));
        return text.toString();
    }
}
