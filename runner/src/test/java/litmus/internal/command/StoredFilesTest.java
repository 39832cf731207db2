package litmus.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On files that version 0.1.0 wrote, which are never to be written anew. */
class StoredFilesTest {
    private static final Path SAMPLES = Path.of("src/test/resources/litmus/internal/command/0.1.0");

    @Test
    void aHandoutsStubsSayNotWrittenYet(@TempDir Path path) throws IOException {
        Folder folder = new Folder(path);
        String handout = Files.readString(SAMPLES.resolve("handout.ipynb"));
        folder.write("untouched.ipynb", handout);
        folder.write("half.ipynb", handout.replace("TODO()", "10"));

        assertThat(folder.test("@/untouched.ipynb").out())
                .contains("not written yet", "0 passed")
                .doesNotContain("CompileError");
        assertThat(folder.test("@/half.ipynb").out()).contains("not written yet", "PASS ten");
    }

    @Test
    void aReportSaysWhatToRunAgain(@TempDir Path path) throws IOException {
        Folder folder = new Folder(path);
        String place = "\"file\": \"" + FileRun.nameOf(path) + "/";
        folder.write(
                "report.json", Files.readString(SAMPLES.resolve("report.json")).replace("\"file\": \"", place));
        folder.write("a.tspec", ":test adds\n$ true\n:test finds\n$ true\n");
        folder.write("b.md", "```java\nTEST_CASE(\"later\") {}\n```\n");

        assertThat(folder.test("--rerun-failed", "@/report.json").rows()).containsExactly("PASS finds", "PASS later");
    }
}
