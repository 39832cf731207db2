package litmus.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import litmus.internal.command.ExitStatus;
import litmus.internal.embed.HostJvm;
import litmus.internal.file.Folders;
import litmus.internal.process.ProcessTree;
import org.junit.jupiter.api.DynamicContainer;

/**
 * Notebooks as JUnit tests, against the classes of the build that runs them.
 *
 * <pre>{@code
 * @TestFactory
 * List<DynamicContainer> notebooks() throws Exception {
 *     return NotebookTests.run("src/test/notebooks");
 * }
 * }</pre>
 */
public final class NotebookTests {
    private NotebookTests() {}

    /**
     * Runs {@code litmus test} in a JVM of its own, and gives a container for each file with an entry for each test.
     *
     * @param arguments files, folders and options, as for {@code litmus test}
     * @throws IOException if there is no verdict, as for a missing path, a wrong option, or no test at all
     */
    public static List<DynamicContainer> run(String... arguments) throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory("litmus-bridge-");
        try {
            Path report = scratch.resolve("report.json");
            Path messages = scratch.resolve("messages.txt");
            List<String> command = new ArrayList<>(HostJvm.command(Launcher.class));
            command.addAll(List.of("--reporter", "json", "--output", report.toString()));
            command.addAll(List.of(arguments));
            int status =
                    await(new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(messages.toFile()));
            JsonReport results = Files.exists(report) ? new JsonReport(report) : null;
            if (results == null
                    || (status != ExitStatus.PASSED && status != ExitStatus.ALL_SKIPPED && !results.hasRed())) {
                throw new IOException(new String(Files.readAllBytes(messages), UTF_8).strip() + " (in "
                        + new File("").getAbsolutePath() + ")");
            }
            return results.containers();
        } finally {
            Folders.delete(scratch);
        }
    }

    private static int await(ProcessBuilder builder) throws IOException, InterruptedException {
        Process process = ProcessTree.start(builder);
        try {
            process.getOutputStream().close();
            return process.waitFor();
        } finally {
            ProcessTree.end(process);
        }
    }
}
