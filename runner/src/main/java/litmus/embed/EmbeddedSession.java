package litmus.embed;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import litmus.internal.embed.HostJvm;
import litmus.internal.process.ProcessTree;
import litmus.internal.session.Cell;
import litmus.internal.wire.Wire;
import litmus.result.TestResult;
import litmus.session.CellError;
import litmus.session.Event;

/**
 * A session in a process of its own, so that the caller needs no JVM flags. Use it from one thread; only {@link
 * #interrupt} and {@link #close} may come from others. A cell's failure is data, and an {@link IOException} means that
 * the session has ended.
 *
 * <pre>{@code
 * try (EmbeddedSession session = EmbeddedSession.open(Path.of("."))) {
 *     session.evaluate("TEST_CASE(\"adds\") { CHECK(1 + 1 == 2); }");
 *     Status verdict = session.results().get(0).status();
 * }
 * }</pre>
 */
public final class EmbeddedSession implements AutoCloseable {
    private static final int CLOSE_SECONDS = 5;

    private final Process host;
    private final DataInputStream in;
    private final DataOutputStream out;
    private final List<Event> events = new ArrayList<>();
    private int cells;

    private EmbeddedSession(Process host) {
        this.host = host;
        in = new DataInputStream(host.getInputStream());
        out = new DataOutputStream(host.getOutputStream());
    }

    /** Starts a session whose cells run in {@code directory} and see {@code classPath}. */
    public static EmbeddedSession open(Path directory, Path... classPath) throws IOException {
        List<String> command = new ArrayList<>(HostJvm.command(Host.class));
        Stream.of(classPath).forEach(entry -> command.add(entry.toAbsolutePath().toString()));

        EmbeddedSession session = new EmbeddedSession(new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start());
        Optional<CellError> refusal = ((Message.Ended) session.receive()).error();
        if (refusal.isPresent()) {
            session.close();
            throw new IOException(refusal.get().message());
        }
        return session;
    }

    /** Runs a cell, with empty input, and then the tests that it affects. */
    public CellOutcome evaluate(String text) throws IOException {
        send(new Message.Evaluate(Cell.of(text, ++cells)));
        Optional<CellError> error = ((Message.Ended) receive()).error();
        CellOutcome outcome = new CellOutcome(events, error);
        events.clear();
        return outcome;
    }

    /** The last verdict of each test, in the order in which they first ran. */
    public List<TestResult> results() throws IOException {
        send(new Message.ListResults());
        return ((Message.Results) receive()).results();
    }

    /** Stops the running cell, and keeps the state. */
    public void interrupt() throws IOException {
        send(new Message.Interrupt());
    }

    /** Ends the session and every process that it started. */
    @Override
    public void close() {
        try {
            out.close();
            host.waitFor(CLOSE_SECONDS, TimeUnit.SECONDS);
        } catch (IOException alreadyEnded) {
            // Whatever is left of it is ended below.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        ProcessTree.end(host);
    }

    private synchronized void send(Message message) throws IOException {
        try {
            Wire.write(out, message);
            out.flush();
        } catch (IOException e) {
            throw ended(e);
        }
    }

    private Message receive() throws IOException {
        try {
            Object next = Wire.read(in);
            for (; next instanceof Event event; next = Wire.read(in)) {
                events.add(event);
            }
            return (Message) next;
        } catch (IOException e) {
            close();
            throw ended(e);
        }
    }

    private static IOException ended(IOException cause) {
        return new IOException("The Litmus session has ended", cause);
    }
}
