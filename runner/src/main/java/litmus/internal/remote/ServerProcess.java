package litmus.internal.remote;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import litmus.internal.file.Folders;
import litmus.internal.process.ProcessTree;
import litmus.internal.wire.Connection;

/**
 * A JVM that runs {@link SessionServer}, and the connection to it. That is a socket, which unlike a pipe cannot be
 * opened again through {@code /proc}. Interrupting a thread that sends or receives closes the connection.
 */
public final class ServerProcess implements AutoCloseable {
    private static final int CLOSE_SECONDS = 5;

    private final Process process;
    private final SocketChannel channel;
    private final Connection connection;

    /** How the JVM is started: in which folder, with which limits, and where its output goes. */
    @FunctionalInterface
    public interface Starter {
        /** Starts a JVM that calls {@link SessionServer#main} with this socket. */
        Process start(Path socket) throws IOException;
    }

    private ServerProcess(Process process, SocketChannel channel) {
        this.process = process;
        this.channel = channel;
        this.connection = new Connection(channel);
    }

    /**
     * Returns when the server has connected.
     *
     * @throws IOException if the starter does
     * @throws ServerLost if the process ends first
     */
    public static ServerProcess start(Starter starter) throws IOException {
        Path folder = Connection.createSocketFolder();
        try (ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            Path socket = folder.resolve("socket");
            listener.bind(UnixDomainSocketAddress.of(socket));
            Process process = starter.start(socket);
            // Closing the listener ends the wait for a server that could not start.
            var unused = process.onExit().thenRun(() -> closeQuietly(listener));
            try {
                process.getOutputStream().close();
                return new ServerProcess(process, listener.accept());
            } catch (IOException failed) {
                ProcessTree.end(process);
                throw new ServerLost(failed);
            }
        } finally {
            Folders.delete(folder);
        }
    }

    /** Has the server run {@code litmus test}, which opens a session for each file. The cells see the server's class path. */
    public TestCommandResult runTestCommand(List<String> arguments) {
        send(new ServerRequest.RunTestCommand(List.copyOf(arguments)));
        return expect(TestCommandResult.class, receive());
    }

    /** Gives the server time to close its session, and then kills what is left of it and of its child processes. */
    @Override
    public void close() {
        try {
            channel.shutdownOutput();
            process.waitFor(CLOSE_SECONDS, TimeUnit.SECONDS);
        } catch (IOException alreadyClosed) {
            // Then there is nothing to wait for.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        ProcessTree.end(process);
        closeQuietly(connection);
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

    private static void closeQuietly(AutoCloseable socket) {
        try {
            socket.close();
        } catch (Exception alreadyClosed) {
            // Nothing more is read or written.
        }
    }
}
