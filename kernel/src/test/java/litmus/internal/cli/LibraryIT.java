package litmus.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the shell sessions that the manual shows, as command tests. */
class LibraryIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("litmus.internal.cli.Litmus#jdks")
    void jshellPlainProgramsAndEmbeddingWorkAsShown(String jdk) throws IOException {
        runSessions("library.md", jdk);
    }

    @Test
    void thePromptWorksAsShown() throws IOException {
        runSessions("prompt.md", System.getProperty("java.home"));
    }

    private void runSessions(String page, String jdk) throws IOException {
        String text = Files.readString(Litmus.PROJECT.resolve("docs").resolve(page));
        Files.writeString(folder.resolve(page), text.replace("```console", "```tspec"));
        Path bin = Litmus.COMMAND.getParent();
        Litmus.Result result = Litmus.in(folder)
                .env("JAVA_HOME", jdk)
                .env("LIB", bin.resolveSibling("lib").toString())
                .env("PATH", String.join(File.pathSeparator, bin.toString(), jdk + "/bin", System.getenv("PATH")))
                .run("test", "--timeout", "300", page);
        assertThat(result.status()).as(result.out() + result.err()).isZero();
        assertThat(result.out()).contains(text.split("```console").length - 1 + " passed, 0 failed");
    }
}
