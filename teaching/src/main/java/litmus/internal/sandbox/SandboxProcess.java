package litmus.internal.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import litmus.internal.file.TemporaryPath;
import litmus.internal.process.JavaOptionVariables;
import litmus.internal.process.ProcessTree;
import litmus.internal.remote.ServerProcess;
import org.jspecify.annotations.Nullable;

/** Starts a session's server, or its worker alone, in a scratch folder, under bubblewrap and a {@link ResourceWatchdog}. */
final class SandboxProcess implements ServerProcess.Starter {
    private final SandboxSettings settings;
    private final Duration startLimit;
    private final List<Bubblewrap.Mount> mounts;
    /** None under bubblewrap, where the folder is in memory. */
    private final @Nullable TemporaryPath scratch;

    private final Path temporary;

    private @Nullable Process process;
    private @Nullable ResourceWatchdog watchdog;

    SandboxProcess(SandboxSettings settings, Duration startLimit, List<Bubblewrap.Mount> mounts) throws IOException {
        this.mounts = mounts;
        this.settings = settings;
        this.startLimit = startLimit;
        this.scratch = settings.bubblewrap().isPresent() ? null : TemporaryPath.folder();
        this.temporary = scratch == null ? Bubblewrap.TEMPORARY : scratch.path();
    }

    @Override
    public Process start(Path socket) throws IOException {
        return start(settings.serverCommand(socket, temporary), List.of(socket), settings.totalMegabytes());
    }

    Process start(List<String> command, List<Path> sockets, long megabytes) throws IOException {
        Process started = ProcessTree.start(builder(command, sockets).redirectErrorStream(true));
        process = started;
        watchdog = new ResourceWatchdog(started, megabytes);
        watchdog.allow(startLimit);
        watchdog.start();
        return started;
    }

    /** The folder for temporary files, as the process sees it. */
    Path temporary() {
        return temporary;
    }

    ResourceWatchdog watchdog() {
        return requireNonNull(watchdog);
    }

    /** Call this before any student's code runs, so that nothing that it prints is ever read. */
    void closeOutput() throws IOException {
        requireNonNull(process).getInputStream().close();
    }

    /** Ends a process that could not start, and gives what it printed, less any stack trace. */
    String endAndReadOutput() throws IOException {
        ProcessTree.end(requireNonNull(process));
        return new String(process.getInputStream().readAllBytes(), UTF_8)
                .lines()
                .filter(line -> !line.startsWith("\tat "))
                .collect(joining("\n"));
    }

    /** Kills the process and all that it started, and deletes their files. */
    void end() throws IOException {
        if (process != null) {
            ProcessTree.end(process);
        }
        if (scratch != null) {
            scratch.close();
        }
    }

    private ProcessBuilder builder(List<String> command, List<Path> sockets) throws IOException {
        if (settings.bubblewrap().isEmpty()) {
            ProcessBuilder builder = new ProcessBuilder(command);
            // As under bubblewrap, so that marks and limits are the same either way.
            JavaOptionVariables.removeFrom(builder.environment());
            return builder.directory(
                    Files.createDirectory(temporary.resolve("work")).toFile());
        }
        long scratchBytes =
                ((long) settings.heapMegabytes() << 20) + settings.data().hiddenBytes();
        for (Path item : settings.data().shown().values()) {
            try (Stream<Path> files = Files.walk(item)) {
                scratchBytes += files.mapToLong(file -> file.toFile().length()).sum();
            }
        }
        List<Path> shown =
                Stream.concat(sockets.stream(), settings.inputs().stream()).toList();
        return settings.bubblewrap()
                .get()
                .wrap(command, shown, mounts, scratchBytes, !settings.data().hasHidden());
    }
}
