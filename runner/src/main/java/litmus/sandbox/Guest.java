package litmus.sandbox;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import litmus.file.Folders;
import litmus.result.Failure;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.Cell;
import litmus.session.CellError;
import litmus.session.Session;
import litmus.session.SessionOptions;
import litmus.session.TestPlan;
import litmus.setup.Sessions;
import litmus.setup.Settings;
import litmus.wire.Connection;

/** The process inside a {@link Box}. It holds a session, whose output it discards. */
public final class Guest {
    /** The first argument of {@code litmus} that leads to {@link #main}. */
    public static final String COMMAND = "--guest";

    private final Session session;
    private final List<ProcessHandle> worker;
    private final Map<String, Set<TestInfo>> testsByCell = new HashMap<>();

    private Guest(Order.Open open) throws IOException {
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
                options.cellTimeout(Duration.ofMillis(open.cellMillis())), event -> {}, new Settings(Map.of()));
        // A worker that cannot start is the machine's fault, and must show before any student's code has run.
        Optional<CellError> error = session.evaluate(Cell.of("0", 1));
        if (error.filter(fault -> fault.kind() != CellError.Kind.TIMEOUT).isPresent()) {
            throw new IOException(error.orElseThrow().message());
        }
        worker = ProcessHandle.current().children().toList();
    }

    /** The argument is the socket. Unlike a pipe, a socket cannot be opened again through {@code /proc}. */
    public static void main(String... arguments) throws IOException {
        Connection box = new Connection(SocketChannel.open(UnixDomainSocketAddress.of(arguments[0])));
        Guest guest = new Guest((Order.Open) box.receive());
        try (box) {
            Order order = new Order.ListDefinitions();
            while (true) {
                box.send(List.of(guest.answer(order)));
                order = (Order) box.receive();
            }
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    private Answer answer(Order order) {
        if (order instanceof Order.Evaluate evaluate) {
            return evaluate(evaluate.cell());
        }
        if (order instanceof Order.RunTests run) {
            List<TestResult> results =
                    session.run(TestPlan.of(testsByCell.getOrDefault(run.cellId(), Set.of())::contains));
            Stream<String> faults = results.stream()
                    .flatMap(result -> result.failures().stream())
                    .map(Failure::type);
            return new Answer(Optional.empty(), List.of(), results, List.of(), isSpoilt(faults));
        }
        return new Answer(Optional.empty(), List.of(), List.of(), session.definitions(), false);
    }

    private Answer evaluate(Cell cell) {
        Set<TestInfo> before = identitySet(session.tests());
        Optional<CellError> error = session.evaluate(cell);
        List<TestInfo> declared = session.tests().stream()
                .filter(test -> !before.contains(test) && !test.tags().hidden())
                .toList();
        cell.id().ifPresent(id -> testsByCell.put(id, identitySet(declared)));
        return new Answer(error, declared, List.of(), List.of(), isSpoilt(error.map(CellError::name).stream()));
    }

    private boolean isSpoilt(Stream<String> faults) {
        return faults.anyMatch(OutOfMemoryError.class.getName()::equals)
                || !worker.stream().allMatch(ProcessHandle::isAlive);
    }

    private static Set<TestInfo> identitySet(List<TestInfo> tests) {
        Set<TestInfo> set = Collections.newSetFromMap(new IdentityHashMap<>());
        set.addAll(tests);
        return set;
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
