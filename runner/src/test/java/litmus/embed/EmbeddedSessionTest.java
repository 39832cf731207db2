package litmus.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import litmus.result.Status;
import litmus.session.CellError;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedSessionTest {
    @Test
    void aSessionKeepsItsStateOverAnInterruptAndEndsWithItsProcesses(@TempDir Path folder) throws Exception {
        Path resources = Files.createDirectory(folder.resolve("my classes"));
        Files.writeString(resources.resolve("note.txt"), "é");
        EmbeddedSession session = EmbeddedSession.open(folder, resources);
        ProcessHandle worker;
        try (session) {
            CellOutcome red = session.evaluate("""
                    int n = 1;
                    Thread.currentThread().getContextClassLoader().getResourceAsStream("note.txt").transferTo(System.out);
                    TEST_CASE("two") { CHECK(n == 2); }""");
            assertThat(red.output()).isEqualTo("é");
            assertThat(red.error().map(CellError::kind)).contains(CellError.Kind.RED_TESTS);
            assertThat(session.results().get(0).status()).isEqualTo(Status.FAILED);

            FutureTask<CellOutcome> spinning =
                    new FutureTask<>(() -> session.evaluate("new File(\"started\").createNewFile(); while (true) {}"));
            new Thread(spinning).start();
            while (!Files.exists(folder.resolve("started")) && !spinning.isDone()) {
                Thread.sleep(10);
            }
            session.interrupt();
            assertThat(spinning.get().error().map(CellError::kind)).contains(CellError.Kind.INTERRUPTED);
            assertThat(session.evaluate("n + 1").value()).contains("2");
            worker = ProcessHandle.of(Long.parseLong(session.evaluate("ProcessHandle.current().pid()")
                            .value()
                            .orElseThrow()))
                    .orElseThrow();
        }
        assertThat(worker.onExit()).succeedsWithin(2, TimeUnit.MINUTES);
        assertThatIOException().isThrownBy(session::results).withMessageContaining("has ended");
    }

    @Test
    void anInterruptOfTheCallersThreadLeavesTheSessionOpen(@TempDir Path folder) throws Exception {
        try (EmbeddedSession session = EmbeddedSession.open(folder)) {
            Thread.currentThread().interrupt();
            try {
                assertThat(session.evaluate("1 + 1").value()).contains("2");
            } finally {
                assertThat(Thread.interrupted()).isTrue();
            }
        }
    }
}
