package litmus.internal.remote;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import litmus.internal.process.JavaOptionVariables;
import litmus.internal.session.CellFailure;
import litmus.internal.session.Session;
import litmus.internal.setup.EnvironmentSettings;
import litmus.internal.setup.Sessions;
import litmus.internal.wire.Connection;
import litmus.internal.wire.Rendezvous;
import litmus.internal.workerclient.Isolation;
import litmus.internal.workerclient.OutsideWorker;
import litmus.session.CellError;
import litmus.session.SessionOptions;
import org.jspecify.annotations.Nullable;

/** The program in a {@link ServerProcess}. It answers one client, and ends when that has gone. */
public final class SessionServer {
    /** The first argument of {@code litmus} that leads to {@link #main}. */
    public static final String COMMAND = "--session-server";

    private final Connection client;
    /** Requests are answered off the thread that reads them, so that an interrupt can arrive meanwhile. */
    private final ExecutorService answering = Executors.newSingleThreadExecutor();
    /** The session's own threads may be interrupted, which would close the connection if they wrote to it. */
    private final ExecutorService sending = Executors.newSingleThreadExecutor();

    private volatile @Nullable ServedSession served;

    private SessionServer(Connection client) {
        this.client = client;
    }

    /** The argument is the client's socket. This never returns. */
    public static void main(String... arguments) throws IOException {
        JavaOptionVariables.adoptProperties();
        new SessionServer(Rendezvous.connect(Path.of(arguments[0]))).serve();
    }

    private void serve() {
        try {
            while (true) {
                ServerRequest request = (ServerRequest) client.receive();
                if (request instanceof ServerRequest.InterruptCell) {
                    session().ifPresent(Session::interrupt);
                } else {
                    answering.execute(() -> answerOrExit(request));
                }
            }
        } catch (IOException clientHasGone) {
            session().ifPresent(Session::close);
        } finally {
            System.exit(0);
        }
    }

    private Optional<Session> session() {
        return Optional.ofNullable(served).map(ServedSession::session);
    }

    /** A fault of our own ends the process, as the client would otherwise wait for ever. */
    private void answerOrExit(ServerRequest request) {
        try {
            send(answer(request));
        } catch (IOException | RuntimeException | Error fault) {
            try {
                Thread thread = Thread.currentThread();
                thread.getThreadGroup().uncaughtException(thread, fault);
            } finally {
                System.exit(1);
            }
        }
    }

    private Object answer(ServerRequest request) throws IOException {
        if (request instanceof ServerRequest.OpenSession open) {
            return open(open);
        }
        if (request instanceof ServerRequest.Renew renew) {
            session().ifPresent(Session::close);
            served = null;
            OutsideWorker.useFolder(Path.of(renew.workerFolder()));
            return true;
        }
        if (request instanceof ServerRequest.RunTestCommand command) {
            return ServedTestCommand.run(command.arguments());
        }
        return requireNonNull(served).answer(request);
    }

    private Optional<CellError> open(ServerRequest.OpenSession request) {
        SessionOptions.Builder options = request.options().toBuilder();
        try {
            Optional<Isolation> isolation = request.isolation().map(Isolation::new);
            Session session = isolation.isPresent()
                    ? Sessions.open(options, event -> {}, new EnvironmentSettings(Map.of()))
                    : Sessions.open(options, this::send);
            isolation.ifPresent(graded -> ((Isolation.Owner) session).isolate(graded));
            served = new ServedSession(session, isolation);
            return Optional.empty();
        } catch (CellFailure refused) {
            return Optional.of(refused.error());
        }
    }

    /** Waits until the message is written, so that a client that does not read holds back the code that prints. */
    private void send(Object message) {
        Runnable write = () -> {
            try {
                client.send(List.of(message));
            } catch (IOException clientHasGone) {
                // The thread that reads finds out too.
            }
        };
        CompletableFuture.runAsync(write, sending).join();
    }
}
