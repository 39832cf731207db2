package litmus.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class TspecIT {
    private static final Path SPECS = Litmus.PROJECT.resolve("kernel/src/test/tspec");

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> theCommandPassesItsOwnSpecs() throws IOException {
        try (Stream<Path> entries = Files.list(SPECS)) {
            return entries.filter(Files::isDirectory).sorted().toList().stream()
                    .map(area -> dynamicTest(area.getFileName().toString(), () -> {
                        Litmus.Result result = Litmus.in(area).run("tspec", ".");
                        assertThat(result.out()).containsPattern("[1-9]\\d* passed, 0 failed\n");
                        assertThat(result.status()).as(result.out()).isZero();
                    }));
        }
    }

    @Test
    void gigabytesOnBothStreamsAreMatchedInASmallHeap() throws IOException {
        Files.writeString(folder.resolve("flood"), """
                flood() { head -c 2200000000 /dev/zero; printf stradd; sleep 0.2; echo "les $1"; }
                flood out & flood err >&2; wait
                """);
        Files.writeString(folder.resolve("test.tspec"), """
                :int timeout 300
                :test both streams
                :command flood
                :blob executable 2
                sh
                :blob args 5
                flood
                :blob stdout_contains 13
                straddles out
                :blob stderr_contains 13
                straddles err
                :blob stderr 0

                :test lines
                $ yes 'a line of some length' | head -c 200000000; head -c 200000000 /dev/zero; echo; echo end
                ...
                end
                """);

        Litmus.Result result =
                Litmus.in(folder).env("JDK_JAVA_OPTIONS", "-Xmx64m").run("tspec", "-v", ".");

        assertThat(result.out())
                .contains(
                        "ok: stdout contains", "ok: stderr contains", "fail: stderr is \"\"", "of its 2200000014 bytes")
                .containsPattern("::lines +pass");
        assertThat(result.status()).isEqualTo(1);
    }

    @Test
    @Timeout(120)
    void endingTheRunEndsItsCommandsAndRecordsNothing() throws Exception {
        String text = "$ echo partial; touch began; sleep 600\n";
        Path spec = Files.writeString(folder.resolve("test.tspec"), text);
        Process run = new ProcessBuilder(Litmus.COMMAND.toString(), "tspec", "--record", spec.toString()).start();
        while (!Files.exists(folder.resolve("began"))) {
            Thread.sleep(10);
        }
        List<ProcessHandle> commands = run.descendants().toList();

        run.destroy();

        assertThat(run.waitFor()).isNotZero();
        assertThat(spec).hasContent(text);
        assertThat(commands).isNotEmpty();
        // A dead process that nothing has collected is still "alive", but has no command any longer.
        while (commands.stream().anyMatch(command -> command.info().command().isPresent())) {
            Thread.sleep(10);
        }
    }
}
