package litmus.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the shell sessions that the manual shows, as command tests. */
class LibraryIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("litmus.internal.cli.Litmus#jdks")
    void jshellPlainProgramsAndEmbeddingWorkAsShown(String jdk) throws IOException {
        runSessions(read("library.md"), jdk);
    }

    @Test
    void thePromptWorksAsShown() throws IOException {
        runSessions(read("prompt.md"), System.getProperty("java.home"));
    }

    /** The Java fences of a walk-through are the notebook on which its commands work. */
    @ParameterizedTest
    @CsvSource({"teaching.md, A first assignment, clamp.md", "ci.md, A first CI job, dates.md"})
    void walkThroughsWorkAsShown(String page, String heading, String notebook) throws IOException {
        String section = read(page).split("\n## " + heading + "\n")[1].split("\n## ")[0];
        Files.writeString(folder.resolve(notebook), fences(section, "java"));
        runSessions(fences(section, "console"), System.getProperty("java.home"));
    }

    private static String read(String page) throws IOException {
        return Files.readString(Litmus.PROJECT.resolve("docs").resolve(page));
    }

    private static String fences(String text, String language) {
        return Pattern.compile("(?s)```" + language + "\n.*?```\n")
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.joining("\n"));
    }

    private void runSessions(String text, String jdk) throws IOException {
        // Hidden, so that a command which searches the folder does not find it.
        String page = ".sessions.md";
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
