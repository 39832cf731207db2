package litmus.internal.tspec;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import litmus.result.Checks;
import litmus.result.SectionResult;
import litmus.result.Status;
import litmus.result.TestResult;
import org.junit.jupiter.api.Test;

class ProgramTest extends Specs {
    @Test
    void everyKindOfCheckCanPass() throws Exception {
        TestResult result = run(script("cat; echo out; echo err >&2; echo abc > .side_effects/f; exit 3")
                + ":int return 3\n"
                + blob(":blob stdout", "out\n")
                + blob(":blob stderr", "err\n")
                + blob(":blob stdout_contains", "ut")
                + blob(":blob stderr_contains", "er")
                + blob(":file_contains 15 .side_effects/f", "bc")
                + blob(":file_equals 15 .side_effects/f", "abc\n")
                + ":file_exists 15 .side_effects/f\n:file_missing 1 g");
        assertThat(result.status()).isEqualTo(Status.PASSED);
        assertThat(result.checks()).isEqualTo(new Checks(9, 0));
    }

    @Test
    void everyKindOfCheckCanFail() throws Exception {
        TestResult result = run(script("echo out; echo err >&2; echo abc > f; exit 3")
                + blob(":blob stdout", "err\n")
                + blob(":blob stderr", "")
                + blob(":blob stdout_contains", "err")
                + blob(":blob stderr_contains", "out")
                + blob(":file_contains 1 f", "x")
                + blob(":file_equals 1 f", "ab")
                + blob(":file_equals 1 .", "")
                + blob(":file_contains 1 g", "")
                + ":file_exists 1 g\n:file_missing 1 f");
        assertThat(result.status()).isEqualTo(Status.FAILED);
        assertThat(result.checks()).isEqualTo(new Checks(0, 11));
    }

    @Test
    void noShellReadsTheArguments() throws Exception {
        assertThat(report(program("echo", "$HOME * 'a  b' > é") + blob(":blob stdout", "$HOME * a  b > é\n")))
                .startsWith("PASS");
    }

    @Test
    void aFailedCommandSkipsTheRestOfItsTestOnly() throws Exception {
        List<TestResult> results = runAll(parse(":test a\n$ false\n$ touch skipped\n:test b\n$ true"));
        assertThat(results).extracting(TestResult::status).containsExactly(Status.FAILED, Status.PASSED);
        assertThat(results.get(0).sections())
                .extracting(SectionResult::status)
                .containsExactly(Status.FAILED, Status.SKIPPED);
        assertThat(folder.resolve("skipped")).doesNotExist();
    }

    @Test
    void aWrongStatusComesWithWhatWasPrinted() throws Exception {
        assertThat(report(script("echo why >&2; exit 4"))).contains("expected exit status 0, got 4", "| why");
    }

    @Test
    void invisibleBytesAreShown() throws Exception {
        assertThat(report(program("printf", "'a\\t\\377\\302\\240 \\n'") + blob(":blob stdout", "a\n")))
                .contains("stdout differs at byte 1", "- a\n", "+ a\\t\\xff\\xc2\\xa0\\x20\n");
    }

    @Test
    void lineEndMistakesGetNotes() throws Exception {
        assertThat(report(program("echo", "hi") + blob(":blob stdout", "hi")))
                .contains("NOTE: It ends in a trailing newline that is not expected. Use 3");
        assertThat(report(program("printf", "hi") + blob(":blob stdout", "hi\n")))
                .contains("NOTE: It matches but for the payload's trailing newline. Use 2");
        assertThat(report(program("printf", "hi\\r\\n") + blob(":blob stdout", "hi\n")))
                .contains("NOTE: It has CRLF line ends");
    }

    @Test
    void aPathFromTheWrongDirectoryGetsANote() throws Exception {
        assertThat(report("$ touch .side_effects/out\n:file_exists 3 out"))
                .contains("out does not exist", "NOTE: A path is resolved against", "Did you mean .side_effects/out?");
    }

    @Test
    void aProgramThatCannotStartSaysWhy() throws Exception {
        Files.writeString(folder.resolve("plain"), "");
        Files.writeString(folder.resolve("crlf"), "#!/bin/sh\r\n").toFile().setExecutable(true);
        Files.writeString(folder.resolve("alien"), "#!/no/such/shell\n")
                .toFile()
                .setExecutable(true);
        Map<String, String> causes = Map.of(
                "no-such-program", "not found on PATH",
                "plain", "Write ./plain",
                "./plain", "not executable",
                "./crlf", "CRLF",
                "./alien", "/no/such/shell, which does not exist",
                "./.side_effects", "is a folder",
                "echo hi", "Its arguments go in :blob args",
                "echo\n", "Use 4");
        for (Map.Entry<String, String> cause : causes.entrySet()) {
            assertThat(report(program(cause.getKey(), "") + ":int return 127"))
                    .startsWith("ERROR")
                    .contains("could not start", "NOTE: ", cause.getValue());
        }
    }

    @Test
    void aProgramIsFoundOnThePathThatTheSettingsGive() throws Exception {
        Files.writeString(folder.resolve("greet"), "#!/bin/sh\necho $WHO\n")
                .toFile()
                .setExecutable(true);
        CommandSettings settings =
                CommandSettings.in(folder).withEnvironment(Map.of("PATH", folder.toString(), "WHO", "Ada"));
        try (SpecRunner runner = new SpecRunner(settings)) {
            Spec spec = parse(program("greet", "") + blob(":blob stdout", "Ada\n"));
            assertThat(table(runner.tests(spec, false).get(0).run())).startsWith("PASS");
        }
    }
}
