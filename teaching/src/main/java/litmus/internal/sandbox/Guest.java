package litmus.internal.sandbox;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import litmus.internal.file.Folders;
import litmus.internal.session.Cell;
import litmus.internal.session.Session;
import litmus.internal.session.TestPlan;
import litmus.internal.setup.EnvironmentSettings;
import litmus.internal.setup.Sessions;
import litmus.internal.wire.Connection;
import litmus.result.Failure;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;
import litmus.session.SessionOptions;

/** The process inside a {@link Sandbox}. It holds a session, whose output it discards. */
public final class Guest {
    /** The first argument of {@code litmus} that leads to {@link #main}. */
    public static final String COMMAND = "--guest";

    private final Session session;
    private final List<ProcessHandle> worker;
    /** By identity, as two tests may be alike in name, tags and place. */
    private final IdentityHashMap<TestInfo, Integer> numbers = new IdentityHashMap<>();

    private final Map<Integer, TestResult> reported = new HashMap<>();

    private Guest(GuestRequest.Open open) throws IOException {
        for (Map.Entry<String, String> item : open.data().entrySet()) {
            copy(Path.of(item.getValue()), Path.of(item.getKey()).toAbsolutePath());
        }
        SessionOptions.Builder options = SessionOptions.builder()
                .audience(SessionOptions.Audience.HEADLESS)
                .mode(SessionOptions.Mode.DEFERRED)
                .classPath(open.classPath().stream().map(Path::of).toList())
                .compilerOptions(open.compilerOptions())
                .jvmOptions(open.jvmOptions())
                .environment(open.environment())
                .testTimeout(Duration.ofMillis(open.testMillis()));
        session = Sessions.open(
                options.cellTimeout(Duration.ofMillis(open.cellMillis())),
                event -> {},
                new EnvironmentSettings(Map.of()));
        // A worker that cannot start is the machine's fault, and must show before any student's code has run.
        Optional<CellError> error = session.evaluate(Cell.of("0", 1));
        if (error.filter(fault -> fault.kind() != CellError.Kind.TIMEOUT).isPresent()) {
            throw new IOException(error.orElseThrow().message());
        }
        worker = ProcessHandle.current().children().toList();
    }

    /** The argument is the socket. Unlike a pipe, a socket cannot be opened again through {@code /proc}. */
    public static void main(String... arguments) throws IOException {
        Connection sandbox = new Connection(SocketChannel.open(UnixDomainSocketAddress.of(arguments[0])));
        Guest guest = new Guest((GuestRequest.Open) sandbox.receive());
        try (sandbox) {
            GuestRequest order = new GuestRequest.ListDefinitions();
            while (true) {
                sandbox.send(List.of(guest.answer(order)));
                order = (GuestRequest) sandbox.receive();
            }
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    private GuestReply answer(GuestRequest order) {
        if (order instanceof GuestRequest.Evaluate evaluate) {
            return evaluate(evaluate.cell());
        }
        if (order instanceof GuestRequest.RunTests run) {
            return run(Set.copyOf(run.numbers()));
        }
        return new GuestReply(Optional.empty(), Map.of(), Map.of(), session.definitions(), false);
    }

    private GuestReply evaluate(Cell cell) {
        Optional<CellError> error = session.evaluate(cell);
        Map<Integer, TestInfo> declared = new TreeMap<>();
        for (TestInfo test : session.tests()) {
            if (!test.tags().hidden() && !numbers.containsKey(test)) {
                declared.put(numbers.size(), test);
                numbers.put(test, numbers.size());
            }
        }
        return new GuestReply(error, declared, Map.of(), List.of(), isSpoilt(error.map(CellError::name).stream()));
    }

    private GuestReply run(Set<Integer> wanted) {
        session.run(TestPlan.of(test -> wanted.contains(numbers.getOrDefault(test, -1))));
        session.awaitThreads();
        Map<Integer, TestResult> news = new TreeMap<>();
        // All results, as a thread that outlived its test may have turned that red since.
        for (TestResult result : session.results()) {
            Integer number = numbers.get(result.test());
            if (number != null && !result.equals(reported.put(number, result))) {
                news.put(number, result);
            }
        }
        Stream<String> faults = news.values().stream()
                .flatMap(result -> result.failures().stream())
                .map(Failure::type);
        return new GuestReply(Optional.empty(), Map.of(), news, List.of(), isSpoilt(faults));
    }

    private boolean isSpoilt(Stream<String> faults) {
        return faults.anyMatch(OutOfMemoryError.class.getName()::equals)
                || !worker.stream().allMatch(ProcessHandle::isAlive);
    }

    private static void copy(Path from, Path to) throws IOException {
        if (Files.isDirectory(from)) {
            Files.createDirectories(to);
            for (Path child : Folders.children(from)) {
                copy(child, to.resolve(String.valueOf(child.getFileName())));
            }
        } else {
            Files.createDirectories(requireNonNull(to.getParent()));
            Files.copy(from, to, StandardCopyOption.REPLACE_EXISTING);
        }
    }
}
