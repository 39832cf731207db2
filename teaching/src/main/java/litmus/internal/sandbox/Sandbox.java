package litmus.internal.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import litmus.internal.file.Folders;
import litmus.internal.process.ProcessTree;
import litmus.internal.session.Cell;
import litmus.internal.session.Definition;
import litmus.internal.wire.Connection;
import litmus.result.TestInfo;

/** A fresh session in a scratch folder. Open and close it on one thread, with which the sandbox dies. */
public final class Sandbox implements AutoCloseable {
    /** For compiling and for stopping, on top of the limit that the session itself keeps. */
    private static final Duration GRACE = Duration.ofSeconds(60);

    private final SandboxSettings setup;
    private final Path folder;
    private final Process process;
    private final ResourceWatchdog watchdog;
    private final Connection guest;

    /** The box has ended over what ran in it. The message says why. */
    public static final class Lost extends Exception {
        private static final long serialVersionUID = 1L;

        Lost(String why) {
            super(why, null, false, false);
        }
    }

    private Sandbox(SandboxSettings setup, Path folder) throws IOException {
        this.setup = setup;
        this.folder = folder;
        Path socket = folder.resolve("socket");
        Path temporary = setup.bubblewrap().isPresent() ? Bubblewrap.TEMPORARY : folder;
        try (ServerSocketChannel server =
                ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(socket))) {
            process = ProcessTree.start(builder(setup, socket, temporary).redirectErrorStream(true));
            watchdog = new ResourceWatchdog(process, setup.totalMegabytes());
            watchdog.allow(GRACE.multipliedBy(2));
            watchdog.start();
            var unused = process.onExit().thenRun(() -> closeQuietly(server));
            guest = greet(server, setup.opening(temporary));
        }
        // A sandbox has no other use for the folder, and a grader that is killed should leave nothing behind.
        Folders.delete(setup.bubblewrap().isPresent() ? folder : socket);
        process.getOutputStream().close();
        process.getInputStream().close();
    }

    /** Fails only through a fault of the machine or the set-up. */
    public static Sandbox open(SandboxSettings setup) throws IOException {
        Path folder = Files.createTempDirectory("litmus");
        try {
            return new Sandbox(setup, folder);
        } catch (IOException | RuntimeException fault) {
            Folders.delete(folder);
            throw fault;
        }
    }

    /** Declares the cell's tests, and runs none. */
    public GuestReply evaluate(Cell cell) throws Lost, InterruptedIOException {
        return ask(new GuestRequest.Evaluate(cell), List.of(setup.session().cellTimeout()));
    }

    /** Runs tests that were declared in this box, by their numbers. */
    public GuestReply run(Map<Integer, TestInfo> tests) throws Lost, InterruptedIOException {
        Duration usual = setup.session().testTimeout();
        // A set-up and a tear-down each have a test's time.
        Stream<Duration> limits = Stream.concat(
                Stream.of(usual, usual),
                tests.values().stream().map(test -> test.tags().timeout().orElse(usual)));
        return ask(new GuestRequest.RunTests(List.copyOf(tests.keySet())), limits.toList());
    }

    public List<Definition> definitions() throws Lost, InterruptedIOException {
        return ask(new GuestRequest.ListDefinitions(), List.of()).definitions();
    }

    @Override
    public void close() throws IOException {
        ProcessTree.end(process);
        guest.close();
        Folders.delete(folder);
    }

    private GuestReply ask(GuestRequest order, List<Duration> limits) throws Lost, InterruptedIOException {
        watchdog.allow(
                limits.contains(Duration.ZERO) ? Duration.ZERO : limits.stream().reduce(GRACE, Duration::plus));
        try {
            guest.send(List.of(order));
            return (GuestReply) guest.receive();
        } catch (IOException | ClassCastException gone) {
            if (ProcessTree.isExiting() || Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("stopped.");
            }
            throw new Lost(watchdog.verdict());
        }
    }

    private Connection greet(ServerSocketChannel server, GuestRequest.Open opening) throws IOException {
        try {
            Connection connection = new Connection(server.accept());
            connection.send(List.of(opening));
            connection.receive();
            return connection;
        } catch (IOException failed) {
            ProcessTree.end(process);
            String said = new String(process.getInputStream().readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("\tat "))
                    .collect(joining("\n"));
            throw new IOException("a session could not start. " + said, failed);
        }
    }

    private static ProcessBuilder builder(SandboxSettings setup, Path socket, Path temporary) throws IOException {
        List<String> command = setup.guestCommand(socket, temporary);
        if (setup.bubblewrap().isEmpty()) {
            return new ProcessBuilder(command)
                    .directory(
                            Files.createDirectory(socket.resolveSibling("work")).toFile());
        }
        long scratchBytes = (long) setup.heapMegabytes() << 20;
        for (Path item : setup.data().values()) {
            try (Stream<Path> files = Files.walk(item)) {
                scratchBytes += files.mapToLong(file -> file.toFile().length()).sum();
            }
        }
        List<Path> shown =
                Stream.concat(Stream.of(socket), setup.inputs().stream()).toList();
        ProcessBuilder builder = new ProcessBuilder(setup.bubblewrap().get().wrap(command, shown, scratchBytes));
        // Inside, bwrap is process 1, whose environment stays readable after --clearenv.
        builder.environment().keySet().retainAll(Set.of("PATH"));
        return builder;
    }

    private static void closeQuietly(ServerSocketChannel server) {
        try {
            server.close();
        } catch (IOException alreadyClosed) {
            // Closing only ends the wait for a guest that could not start.
        }
    }
}
