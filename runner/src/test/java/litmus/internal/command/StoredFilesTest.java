package litmus.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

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

    /** The sample lacks only the jar in lib. Its variable and its fixture were in src/main. */
    @Test
    void anExportIsExportedOverWhole(@TempDir Path path) throws Exception {
        Folder folder = new Folder(path);
        Path sample = SAMPLES.resolve("export");
        try (Stream<Path> files = Files.walk(sample)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = sample.relativize(file).toString().replaceFirst("\\.sample$", "");
                Files.createDirectories(path.resolve("out").resolve(name).getParent());
                Files.copy(file, path.resolve("out").resolve(name));
            }
        }

        Folder.Result result = folder.execute(
                new CommandLine(new ExportCommand()),
                new StringWriter(),
                SAMPLES.resolve("sums.jsh").toString(),
                "--to",
                "@/out");

        assertThat(result.err()).isEmpty();
        Exported project = new Exported(path.resolve("out"));
        assertThat(project.sources())
                .containsExactly(
                        "src/main/java/sums/Sums.java",
                        "src/test/java/sums/Pair.java",
                        "src/test/java/sums/SumsTest.java");
        assertThat(project.verdicts()).containsExactly("passed: adds");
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
