package litmus.internal.tspec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import litmus.result.Status;
import litmus.result.TestResult;
import org.junit.jupiter.api.Test;

class RecordingTest extends Specs {
    /** Also checks that the recording was no pass, and that what it wrote passes. */
    private String record(String text) throws Exception {
        Recording recording = recording(parse(text), false);
        String recorded = new String(recording.source(), UTF_8);
        assertThat(recording.results()).extracting(TestResult::status).contains(Status.FAILED);
        assertThat(runAll(parse(recorded)))
                .allSatisfy(result -> assertThat(table(result)).startsWith("PASS"));
        return recorded;
    }

    @Test
    void keepsTheLinesThatStillMatchAndEverythingElse() throws Exception {
        String spec = """
                # Kept.

                :test   spaced out
                $ printf 'took 3 ms\\nnew\\nx\\ny\\nend\\n'; exit 2
                took * ms (glob)
                %s
                ...
                e.d (re)
                %s

                $ echo after a failure
                %s
                """;
        assertThat(record(spec.formatted("old", "[1]", "stale")))
                .isEqualTo(spec.formatted("new", "[2]", "after a failure"));
    }

    @Test
    void outputThatLooksLikeSyntaxIsEscaped() throws Exception {
        String command = "$ printf '> a\\n$ b\\n:test c\\n...\\n```\\nd (re)\\ne \\n\\033\\n[1]\\n'\n";
        assertThat(record(command)).isEqualTo(command + """
                \\x3e a (esc)
                \\x24 b (esc)
                \\x3atest c (esc)
                \\x2e.. (esc)
                \\x60`` (esc)
                d (re) (esc)
                e\\x20 (esc)
                \\x1b (esc)
                [1]
                [0]
                """);
    }

    @Test
    void keepsLineEndsAndEndsTheLastLine() throws Exception {
        assertThat(record("\uFEFF:test t\r\n$ printf a")).isEqualTo("\uFEFF:test t\r\n$ printf a\r\na (no-eol)\r\n");
        String command = program("printf", "'a\\nb\\r\\n'");
        assertThat(record(crlf(command))).isEqualTo(crlf(command + blob(":blob stdout", "a\nb\r\n")));
    }

    @Test
    void aPatternThatBecomesTheFirstLineDoesNotContinueTheCommand() throws Exception {
        assertThat(record("$ echo '> 1'\ngone\n> ? (glob)\n")).isEqualTo("$ echo '> 1'\n\\> ? (glob)\n");
    }

    @Test
    void aCommandWithoutExpectationsGetsThem() throws Exception {
        String command = script("echo out; printf err >&2; exit 1");
        assertThat(record(command.strip()))
                .isEqualTo(command + ":int return 1\n:blob stdout 4\nout\n\n:blob stderr 3\nerr\n");
    }

    @Test
    void rewritesOnlyTheChecksThatFailed() throws Exception {
        String command = script("echo out; echo noise >&2; printf new > f");
        String held = blob(":blob stdout_contains", "ou");
        assertThat(record(command + ":int return 5\n" + held + blob(":blob stdout_contains", "x")
                        + blob(":blob stdout_contains", "y") + "\n" + blob(":file_contains 1 f", "old")
                        + ":file_missing 1 f\n" + blob(":file_equals 1 g", "gone")))
                .isEqualTo(command + ":int return 0\n" + held + blob(":blob stdout", "out\n") + "\n"
                        + blob(":file_equals 1 f", "new") + ":file_exists 1 f\n:file_missing 1 g\n");
    }

    @Test
    void aSpecThatPassesIsUnchanged() throws Exception {
        String spec = "$ seq 3\n...\n? (glob)\n\n" + script("echo noise") + ":int return 0";
        Recording recording = recording(parse(spec), false);
        assertThat(recording.source()).asString(UTF_8).isEqualTo(spec);
        assertThat(recording.results().get(0).status()).isEqualTo(Status.PASSED);
    }

    @Test
    void whatCannotBeRecordedIsLeftAlone() throws Exception {
        Map<String, String> reasons = Map.of(
                "$ seq 1000000\nold\n",
                "not recorded: the output is over 1 MB",
                program("printf", "\\377"),
                "holds bytes that a cell cannot",
                program("no-such-program", ""),
                "could not start");
        for (Map.Entry<String, String> reason : reasons.entrySet()) {
            Recording recording = recording(parse(reason.getKey()), true);
            assertThat(table(recording.results().get(0))).startsWith("ERROR").contains(reason.getValue());
            assertThat(recording.source()).asString(UTF_8).isEqualTo(reason.getKey());
        }
    }
}
