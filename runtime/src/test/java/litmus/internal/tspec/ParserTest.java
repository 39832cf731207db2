package litmus.internal.tspec;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.stream.Stream;
import litmus.internal.tspec.syntax.Command;
import litmus.result.Location;
import litmus.result.Tags;
import litmus.result.TestInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ParserTest extends Specs {
    private static final String ECHO = ":test t\n:command c\n:blob executable 4\necho\n";

    /** The shape of the example in strum's manual, with its three wrong counts. */
    private static final String MISCOUNTED = """
            :test pedantic_enabled

            :command compile
            :blob executable 3
            cc
            :blob args 45
            main.c -o .side_effects/main -I../..
            :int return 0

            :command run
            :blob executable 20
            .side_effects/main
            :int return 0
            :blob stdout_contains 7
            success

            :file_contains 21 .side_effects/out.log 6
            hello
            """;

    @Test
    void oneRunNamesEveryWrongCount() {
        assertThatThrownBy(() -> parse(MISCOUNTED)).hasMessage("""
                test.tspec, line 4: wrong byte count for :blob executable: it says 3, but "cc" is 2 bytes
                  NOTE: Use 2; --fix writes it for you. The count leaves out the newline that ends the payload.
                test.tspec, line 6: wrong byte count for :blob args: it says 45, but \
                "main.c -o .side_effects/main -I../.." is 36 bytes
                  NOTE: Use 36; --fix writes it for you.
                test.tspec, line 11: wrong byte count for :blob executable: it says 20, but \
                ".side_effects/main" is 18 bytes
                  NOTE: Use 18; --fix writes it for you.""");
    }

    @Test
    void aCellThatLostItsLastNewlineHasTheSameThree() {
        SpecException e = catchThrowableOfType(SpecException.class, () -> Spec.parse(MISCOUNTED.strip(), START));
        assertThat(e.problems())
                .extracting(problem -> problem.location().line())
                .containsExactly(4, 6, 11);
    }

    @Test
    void fixingChangesOnlyTheCounts() throws SpecException {
        String fixed = new String(Spec.fixCounts(MISCOUNTED.getBytes(UTF_8)), UTF_8);
        assertThat(fixed)
                .isEqualTo(MISCOUNTED
                        .replace(" 3\n", " 2\n")
                        .replace(" 45\n", " 36\n")
                        .replace(" 20\n", " 18\n"));
        assertThat(parse(fixed).tests()).extracting(TestInfo::name).containsExactly("pedantic_enabled");
    }

    static Stream<Object[]> fixes() {
        return Stream.of(
                new Object[] {":blob stdout\nhello\n\n:int return 0", ":blob stdout 6\nhello\n\n:int return 0"},
                new Object[] {":blob stdout 1\na\nb\n:int return 0", ":blob stdout 3\na\nb\n:int return 0"},
                new Object[] {":blob stdout 4\ncafé", ":blob stdout 5\ncafé"},
                new Object[] {":blob args 5\nx\n\n# next\n:test u", ":blob args 1\nx\n\n# next\n:test u"},
                new Object[] {":blob stdout 8\na\n:test u\n$ b", ":blob stdout 9\na\n:test u\n$ b"},
                new Object[] {":file_equals 1 a b.txt 9\nx", ":file_equals 7 a b.txt 1\nx"},
                new Object[] {":file_contains 1 a\nx", ":file_contains 1 a 1\nx"},
                new Object[] {":file_missing 99 é\n", ":file_missing 2 é\n"});
    }

    @ParameterizedTest
    @MethodSource
    void fixes(String wrong, String right) {
        assertThat(Spec.fixCounts(ECHO + wrong)).isEqualTo(ECHO + right);
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                arguments(":testname\n$ true", 1, "missing its space"),
                arguments(ECHO + ":blobstdout 1\nx\n", 5, "missing its space. Write \":blob stdout COUNT\""),
                arguments(ECHO + ":blob stdout_contains1\nx\n", 5, "Write \":blob stdout_contains COUNT\""),
                arguments(ECHO + ":int return0", 5, "missing its space"),
                arguments("$true", 1, "missing its space"),
                arguments("  $ true", 1, "first column"),
                arguments(":TEST a\n$ true", 1, "lower case"),
                arguments(ECHO + ":blob output 1\nx", 5, "The directives are :test, :command,"),
                arguments(ECHO + ":blob stdin 1\nx", 5, "reserved"),
                arguments(ECHO + ":blob stdout -1\nx", 5, "expected \":blob stdout COUNT\""),
                arguments(ECHO + ":blob stdout 99999999999\nx", 5, "is 1 byte"),
                arguments(ECHO + ":blob stdout 2\nx\n:int return 0", 5, "keep 2 and leave a blank line"),
                arguments(ECHO + ":blob stdout_contains 2\n:int return 0", 5, "has no payload"),
                arguments(ECHO + ":blob args 2\n\"a", 5, "not closed"),
                arguments(ECHO + ":blob args 1\n\0", 5, "NUL"),
                arguments(ECHO + ":int return 0\n:int return 1", 6, "only one :int return"),
                arguments(ECHO + ":int timeout 0", 5, "at least 1"),
                arguments(ECHO + ":test empty", 5, "has no command"),
                arguments(crlf(ECHO) + ":int return 0\n", 3, "ends in CRLF and others in LF"),
                arguments(crlf(ECHO + ":blob stdout 4\na\nb\n:int return 0"), 5, "This file has CRLF line ends"),
                arguments("$ echo a\ra\r", 1, "carriage return"),
                arguments(":test t\n:command c\n:int return 0", 2, "no :blob executable"),
                arguments(":test t\n:int return 0\n$ true", 2, "belongs to no command"),
                arguments("$ true\n:int return 0", 2, "cannot follow"),
                arguments("$ ", 1, "expected a command"),
                arguments("$ a\n> b\nc\n( (re)", 4, "malformed regular expression"),
                arguments("$ a\n\\q (esc)", 2, "a backslash starts"));
    }

    @ParameterizedTest
    @MethodSource
    void mistakes(String spec, int line, String words) {
        SpecException e = catchThrowableOfType(SpecException.class, () -> parse(spec));
        assertThat(e).hasMessageContaining(words);
        assertThat(e.problems())
                .extracting(problem -> problem.location().line())
                .containsExactly(line);
    }

    @Test
    void utf16IsNamed() {
        assertThatThrownBy(() -> Spec.parse("$ true\n".getBytes(UTF_16), START)).hasMessageContaining("UTF-16");
    }

    @Test
    void payloadsMayLookLikeDirectives() throws SpecException {
        String text = ECHO + blob(":blob stdout", ":test u\n$ rm x\n:int return 1\n");
        assertThat(parse(text).tests()).hasSize(1);
        assertThat(print(parse(text))).asString(UTF_8).isEqualTo(text);
    }

    @Test
    void aByteOrderMarkAndCrlfChangeNothing() throws SpecException {
        String text = ":test é\n$ echo a\n> b\na\n[1]\n:file_exists 1 f\n" + ECHO + blob(":blob stdout", "a\nb\n");
        assertThat(print(parse("\uFEFF" + crlf(text)))).asString(UTF_8).isEqualTo(text);
        assertThat(Spec.fixCounts(crlf(MISCOUNTED).getBytes(UTF_8)))
                .asString(UTF_8)
                .isEqualTo(crlf(Spec.fixCounts(MISCOUNTED)));
    }

    @Test
    void commandsBeforeAnyTestAreOneNamedAfterTheFirst() throws SpecException {
        Spec spec = Spec.parse("# note\n$ echo a\n> b\n$ true\n:test two\n$ true", Location.inCell(3, 2));
        assertThat(spec.tests())
                .containsExactly(
                        new TestInfo("echo a", Tags.NONE, Location.inCell(3, 3)),
                        new TestInfo("two", Tags.NONE, Location.inCell(3, 6)));
    }

    @Test
    void argumentsSplitAtWhiteSpaceAndQuotesGroup() throws SpecException {
        Spec spec = parse(program("echo", " a\t\"b 'c\"d\n'' \\x $y "));
        Command.ProgramCommand program =
                (Command.ProgramCommand) spec.scenarios().get(0).commands().get(0);
        assertThat(program.words()).containsExactly("echo", "a", "b 'cd", "", "\\x", "$y");
    }
}
