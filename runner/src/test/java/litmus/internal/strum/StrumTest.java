package litmus.internal.strum;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import litmus.internal.report.Palette;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StrumTest {
    private static final String WRONG = "$ echo hello\ngoodbye\n";

    @TempDir
    private Path folder;

    private final StringWriter log = new StringWriter();

    private int run(boolean record, Path... targets) throws InterruptedException {
        StrumOptions options = new StrumOptions(Level.INFO, Palette.PLAIN, false, record, false, 2);
        return new Strum(options, new PrintWriter(log), new PrintWriter(log)).run(List.of(targets));
    }

    private Path write(String subfolder, String text) throws IOException {
        return Files.writeString(
                Files.createDirectory(folder.resolve(subfolder)).resolve("test.tspec"), text);
    }

    @Test
    void eachFileRunsOnceAndIsReportedInOrder() throws Exception {
        Path first = write("a", WRONG);
        write("b", "$ echo hello\nhello\n");
        write(".hidden", WRONG);

        assertThat(run(false, folder, first)).isEqualTo(1);

        assertThat(log.toString().lines().filter(line -> line.contains("::")))
                .satisfiesExactly(
                        line -> assertThat(line).contains("a/test.tspec").endsWith("fail"),
                        line -> assertThat(line).contains("b/test.tspec").endsWith("pass"));
    }

    @Test
    void recordingMakesAFailedFilePass() throws Exception {
        Path file = write("a", WRONG);

        run(true, file);

        assertThat(file).hasContent("$ echo hello\nhello\n");
        assertThat(run(false, file)).isZero();
    }

    @Test
    void aMissingTargetIsNotAFailedTest() throws Exception {
        assertThat(run(false, folder.resolve("missing"))).isEqualTo(2);
        assertThat(log.toString()).contains("no such file or folder");
    }
}
