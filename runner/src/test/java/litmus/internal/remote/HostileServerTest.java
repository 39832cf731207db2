package litmus.internal.remote;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import litmus.internal.remote.TestNumbers.NumberedResult;
import litmus.internal.remote.TestNumbers.NumberedTest;
import litmus.internal.session.Cell;
import litmus.internal.session.Session;
import litmus.internal.wire.Connection;
import litmus.internal.wire.Rendezvous;
import litmus.internal.workerclient.Isolation;
import litmus.result.Location;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.session.Event;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.Test;

/** The test itself plays the server, and gives answers that no real one would. */
class HostileServerTest {
    private static final TestInfo TEST = new TestInfo("test", Tags.NONE, Location.UNKNOWN);
    private static final Cell CELL = Cell.of("1", 1);

    private void assertLost(Consumer<Session> call, Object... answers) throws Exception {
        List<Future<Connection>> connecting = new ArrayList<>();
        ServerProcess process = ServerProcess.start(socket -> {
            connecting.add(ForkJoinPool.commonPool().submit(() -> Rendezvous.connect(socket)));
            return new NoProcess();
        });
        Connection server = connecting.get(0).get();
        server.send(List.of(Optional.empty()));
        server.send(List.of(answers));
        try (Session session = RemoteSession.openIsolated(
                process,
                SessionOptions.builder().build(),
                new Isolation.Rules(List.of(), Map.of(), false, false, List.of(), false, false))) {
            assertThatThrownBy(() -> call.accept(session)).isInstanceOf(ServerLost.class);
        } finally {
            server.close();
        }
    }

    @Test
    void anIsolatedSessionTakesNoOutput() throws Exception {
        assertLost(session -> session.evaluate(CELL), new Event.Output(false, "leak"), Optional.empty());
    }

    @Test
    void anAnswerOfTheWrongTypeEndsTheSession() throws Exception {
        assertLost(session -> session.evaluate(CELL), "text");
        assertLost(session -> session.evaluate(CELL), Optional.of("text"));
        assertLost(Session::definitions, List.of("text"));
        assertLost(Session::results, List.of(TEST));
    }

    @Test
    void soDoesAReferenceToWhatWasNeverSent() throws Exception {
        assertLost(Session::tests, List.of(new NumberedTest(5, TEST)));
        assertLost(Session::tests, List.of(new NumberedTest(-1, TEST)));
        assertLost(Session::results, List.of(new NumberedResult(new NumberedTest(0, TEST), Optional.empty())));
    }

    private static final class NoProcess extends Process {
        @Override
        public OutputStream getOutputStream() {
            return OutputStream.nullOutputStream();
        }

        @Override
        public InputStream getInputStream() {
            return InputStream.nullInputStream();
        }

        @Override
        public InputStream getErrorStream() {
            return InputStream.nullInputStream();
        }

        @Override
        public CompletableFuture<Process> onExit() {
            return new CompletableFuture<>();
        }

        @Override
        public int waitFor() {
            return 0;
        }

        @Override
        public int exitValue() {
            return 0;
        }

        @Override
        public void destroy() {}
    }
}
