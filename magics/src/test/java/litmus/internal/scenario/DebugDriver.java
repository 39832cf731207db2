package litmus.internal.scenario;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import litmus.internal.debug.DebugReply;
import litmus.internal.debug.DebugRequest;
import litmus.internal.session.DebugSession;
import litmus.session.SessionOptions;
import org.jspecify.annotations.Nullable;

/** A session with its debugger on. Cells run on another thread, as they do in a kernel. */
final class DebugDriver implements DebugSession.Client, AutoCloseable {
    final SessionDriver cells;
    private final BlockingQueue<DebugReply.Stopped> stops = new LinkedBlockingQueue<>();
    private final List<String> paths = new ArrayList<>();
    private CompletableFuture<SessionDriver.Ran> running = new CompletableFuture<>();
    private @Nullable DebugSession debugger;

    DebugDriver(SessionOptions.Builder options) {
        cells = new SessionDriver(options);
    }

    void turnOn() throws InterruptedException {
        CompletableFuture<DebugSession> starting =
                CompletableFuture.supplyAsync(() -> DebugSession.start(cells.session, this));
        cells.runIdleWork();
        debugger = starting.join();
    }

    DebugSession debugger() {
        return requireNonNull(debugger);
    }

    @Override
    public String pathOfCell(String text) {
        return text;
    }

    @Override
    public void stopped(DebugReply.Stopped stop) {
        stops.add(stop);
    }

    @Override
    public void continued() {}

    /** Sets a breakpoint on each line of the cell that has the word "break" in a comment. */
    String marked(String cell) {
        List<String> lines = cell.lines().toList();
        breakAt(
                cell,
                IntStream.rangeClosed(1, lines.size())
                        .filter(line -> lines.get(line - 1).contains("// break"))
                        .toArray());
        return cell;
    }

    void breakAt(String path, int... lines) {
        paths.add(path);
        debugger()
                .setBreakpoints(
                        path,
                        IntStream.of(lines)
                                .mapToObj(line -> new DebugSession.LineBreak(line, ""))
                                .toList());
    }

    /** Leaves the session as if no case had used the debugger. */
    void clear() {
        paths.forEach(path -> debugger().setBreakpoints(path, List.of()));
        paths.clear();
        debugger().setFilters(List.of());
        if (debugger().stop().isPresent()) {
            cells.session.interrupt();
            running.join();
        }
        stops.clear();
    }

    void begin(String cell) {
        running = CompletableFuture.supplyAsync(() -> cells.run(cell), work -> new Thread(work).start());
    }

    /** Runs a cell up to its first stop, and gives the stack there. */
    String runToStop(String cell) {
        begin(cell);
        return nextStop();
    }

    /** Runs a cell that must not stop. */
    SessionDriver.Ran runThrough(String cell) {
        assertThat(runToStop(cell)).isEqualTo("ended");
        return running.join();
    }

    String step(DebugRequest.Motion motion) {
        debugger().resume(motion);
        return nextStop();
    }

    /** Lets the cell go on, which must not stop again. */
    SessionDriver.Ran finish() {
        assertThat(step(DebugRequest.Motion.CONTINUE)).isEqualTo("ended");
        return running.join();
    }

    /** As in "twice:2 < statement:1", or "ended" if the cell ends first. */
    String nextStop() {
        for (boolean hadEnded = false; !hadEnded; ) {
            hadEnded = running.isDone();
            DebugReply.Stopped stop = stops.poll();
            if (stop != null) {
                return stop.frames().stream()
                        .map(frame -> frame.name() + ":" + frame.line())
                        .collect(joining(" < "));
            }
            LockSupport.parkNanos(1_000_000);
        }
        return "ended";
    }

    SessionDriver.Ran ended() {
        return running.join();
    }

    DebugReply.Frame frame(int depth) {
        return debugger().stop().orElseThrow().frames().get(depth);
    }

    /** Each as "name = value". */
    List<String> list(int reference) {
        return debugger().variables(reference).entries().stream()
                .map(entry -> entry.name() + " = " + entry.value())
                .toList();
    }

    List<String> locals(int depth) {
        return list(frame(depth).id());
    }

    int referenceOf(int parent, String name) {
        return debugger().variables(parent).entries().stream()
                .filter(entry -> entry.name().equals(name))
                .findFirst()
                .orElseThrow()
                .reference();
    }

    /** The value, or the error. */
    String evaluate(int depth, String code) {
        DebugReply.Answer answer = debugger().evaluate(frame(depth).id(), code);
        return answer.error().isEmpty() ? answer.entries().get(0).value() : answer.error();
    }

    String evaluate(String code) {
        return evaluate(0, code);
    }

    @Override
    public void close() {
        cells.close();
    }
}
