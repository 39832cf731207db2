package litmus.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import litmus.internal.command.ExitStatus;
import litmus.internal.file.TemporaryPath;
import litmus.internal.process.ProcessTree;
import litmus.internal.remote.BridgeJar;
import litmus.internal.remote.HostJvm;
import litmus.internal.remote.ServerLost;
import litmus.internal.remote.ServerProcess;
import litmus.internal.remote.TestCommandResult;
import litmus.report.FileResults;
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
        try (TemporaryPath folder = TemporaryPath.folder()) {
            Path scratch = folder.path();
            Path messages = scratch.resolve("messages.txt");
            List<Path> project = new ArrayList<>(HostJvm.ownClassPath());
            // A project that depends on litmus-runner has Litmus's libraries among its own.
            Optional<Path> bridge = project.stream().filter(BridgeJar::isOne).findFirst();
            List<Path> litmus = bridge.isPresent() ? BridgeJar.unpack(bridge.get(), scratch) : List.copyOf(project);
            bridge.ifPresent(project::remove);
            // A build puts the main classes of a project with a module-info.java there.
            Stream.of(System.getProperty("jdk.module.path", "").split(File.pathSeparator, -1))
                    .filter(entry -> !entry.isEmpty())
                    .forEach(entry -> project.add(Path.of(entry).toAbsolutePath()));
            // The results come back as objects. Giving their report a file leaves stdout to the console's.
            List<String> all = new ArrayList<>(List.of(
                    "--class-path",
                    HostJvm.joined(project),
                    "--output",
                    scratch.resolve("report.txt").toString()));
            all.addAll(List.of(arguments));
            Optional<List<FileResults>> files = runInServer(litmus, all, messages);
            if (files.isEmpty()) {
                String output = new String(Files.readAllBytes(messages), UTF_8).strip();
                throw new IOException((output.isEmpty() ? "litmus: no test was run." : output) + " (in "
                        + new File("").getAbsolutePath() + ")");
            }
            return DynamicTests.of(files.get());
        }
    }

    /** Empty if there is no verdict, in which case {@code messages} says why. */
    private static Optional<List<FileResults>> runInServer(List<Path> litmus, List<String> arguments, Path messages)
            throws IOException, InterruptedException {
        try (ServerProcess server = ServerProcess.start(socket -> ProcessTree.start(
                HostJvm.server(socket, litmus).redirectErrorStream(true).redirectOutput(messages.toFile())))) {
            TestCommandResult result = server.runTestCommand(arguments);
            boolean isGreen = result.status() == ExitStatus.PASSED || result.status() == ExitStatus.ALL_SKIPPED;
            return result.files().filter(files -> isGreen || hasRed(files));
        } catch (ServerLost lost) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            return Optional.empty();
        }
    }

    private static boolean hasRed(List<FileResults> files) {
        return files.stream()
                .flatMap(file -> file.results().stream())
                .anyMatch(result -> result.status().isRed());
    }
}
