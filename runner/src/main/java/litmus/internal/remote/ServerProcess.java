package litmus.internal.remote;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import litmus.internal.process.ProcessTree;
import litmus.internal.wire.Connection;
import litmus.internal.wire.Rendezvous;

/**
 * A JVM that runs {@link SessionServer}, and the connection to it. That is a socket, which unlike a pipe cannot be
 * opened again through {@code /proc}. Interrupting a thread that sends or receives closes the connection.
 */
public final class ServerProcess implements AutoCloseable {
    private static final int CLOSE_SECONDS = 5;

    private final Process process;
    private final Connection connection;

    /** How the JVM is started: in which folder, with which limits, and where its output goes. */
    @FunctionalInterface
    public interface Starter {
        /** Starts a JVM that calls {@link SessionServer#main} with this socket. */
        Process start(Path socket) throws IOException;
    }

    private ServerProcess(Process process, Connection connection) {
        this.process = process;
        this.connection = connection;
    }

    /**
     * Returns when the server has connected.
     *
     * @throws IOException if the starter does
     * @throws ServerLost if the process ends first
     */
    public static ServerProcess start(Starter starter) throws IOException {
        try (Rendezvous rendezvous = new Rendezvous()) {
            Process process = starter.start(rendezvous.file());
            // Closing it ends the wait for a server that could not start.
            var unused = process.onExit().thenRun(rendezvous::close);
            try {
                process.getOutputStream().close();
                return new ServerProcess(process, rendezvous.accept());
            } catch (IOException failed) {
                ProcessTree.end(process);
                throw new ServerLost(failed);
            }
        }
    }

    /** Has the server run {@code litmus test}, which opens a session for each file.  */
    public TestCommandResult runTestCommand(List<String> arguments) {
        send(new ServerRequest.RunTestCommand(List.copyOf(arguments)));
        return expect(TestCommandResult.class, receive());
    }

    /** Closes any session that the server has. The next one will have an {@link OutsideWorker} in this folder. */
    public void renew(Path workerFolder) {
        send(new ServerRequest.Renew(workerFolder.toString()));
        expect(Boolean.class, receive());
    }

    /** Gives the server time to close its session, and then kills what is left of it and of its child processes. */
    @Override
    public void close() {
        try {
            connection.endOutput();
            process.waitFor(CLOSE_SECONDS, TimeUnit.SECONDS);
        } catch (IOException alreadyClosed) {
            // Then there is nothing to wait for.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        ProcessTree.end(process);
        try {
            connection.close();
        } catch (IOException alreadyClosed) {
            // Nothing more is read or written.
        }
    }

    synchronized void send(ServerRequest request) {
        try {
            connection.send(List.of(request));
        } catch (IOException e) {
            throw new ServerLost(e);
        }
    }

    Object receive() {
        try {
            return connection.receive();
        } catch (IOException e) {
            throw new ServerLost(e);
        }
    }

    /** The server may be hostile, so an answer's type is checked where it arrives. */
    static <T> T expect(Class<T> type, Object answer) {
        if (!type.isInstance(answer)) {
            throw new ServerLost(new IOException("Expected " + type + ", and got " + answer.getClass()));
        }
        return type.cast(answer);
    }
}
