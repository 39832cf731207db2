package litmus.internal.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import litmus.internal.session.Cell;
import litmus.internal.session.CellFailure;
import litmus.internal.session.Completeness;
import litmus.internal.session.Definition;
import litmus.internal.session.Session;
import litmus.internal.session.TestPlan;
import litmus.internal.workerclient.Isolation;
import litmus.report.FileResults;
import litmus.report.Reporter;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.Event;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RemoteSessionTest {
    private static final Map<String, String> BAD_SETTING = Map.of("LITMUS_TIMEOUT", "soon");

    @TempDir
    private Path folder;

    private ServerProcess start(Map<String, String> environment) throws IOException {
        return ServerProcess.start(socket -> {
            ProcessBuilder builder =
                    HostJvm.server(socket).directory(folder.toFile()).redirectError(ProcessBuilder.Redirect.INHERIT);
            builder.environment().putAll(environment);
            return builder.start();
        });
    }

    @Test
    void everyMethodOfASessionCrossesTheWire() throws IOException {
        List<Event> events = new ArrayList<>();
        SessionOptions options =
                SessionOptions.builder().mode(SessionOptions.Mode.DEFERRED).build();
        try (Session session = RemoteSession.open(start(Map.of()), options, events::add)) {
            assertThat(session.evaluate(Cell.of("""
                    List<Integer> numbers = new ArrayList<>();
                    System.out.print("hello");
                    TEST_CASE("adds") { numbers.add(1); }
                    TEST_CASE("sees") { CHECK(numbers.size() == 1); }
                    TEST_CASE("twin") {} TEST_CASE("twin") { FAIL("no"); }""", 1).withId("first"))).isEmpty();
            assertThat(events).contains(new Event.Output(false, "hello"));
            assertThat(session.definitions()).extracting(Definition::name).containsExactly("numbers");
            assertThat(session.valueOf("numbers")).contains("[]");
            assertThat(session.complete("numb", 4).choices()).contains("numbers");
            assertThat(session.inspect("numbers.size(", 13).orElseThrow()).contains("size()");
            assertThat(session.completeness("if (true) {")).isEqualTo(Completeness.INCOMPLETE);

            List<TestInfo> tests = session.tests();
            assertThat(session.testsBefore(tests.get(1))).containsExactly(tests.get(0));
            List<TestResult> backwards = session.run(new TestPlan(
                    test -> test.name().equals("twin"),
                    twins -> List.of(twins.get(1), twins.get(0)),
                    false,
                    Optional.empty()));
            session.awaitThreads();
            assertThat(backwards).extracting(TestResult::status).containsExactly(Status.FAILED, Status.PASSED);
            assertThat(backwards.get(0).test()).isSameAs(tests.get(3));
            assertThat(session.results()).containsExactlyInAnyOrderElementsOf(backwards);

            session.evaluate(Cell.of("""
                    class Count implements litmus.report.Reporter {
                        public void report(List<litmus.report.FileResults> files, Appendable out) throws IOException {
                            out.append("" + files.get(0).results().size());
                        }
                    }
                    REGISTER_REPORTER("count", Count);""", 2));
            assertThat(session.reporter("unknown")).isEmpty();
            Reporter reporter = session.reporter("count").orElseThrow();
            StringBuilder report = new StringBuilder();
            reporter.report(List.of(new FileResults("", backwards)), report);
            assertThat(report).hasToString("2");
            assertThatThrownBy(() -> reporter.report(List.of(), report))
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("IndexOutOfBounds");
            assertThat(reporter.configure("unknown", "")).isFalse();

            session.forgetCells(List.of("first"));
            assertThat(session.tests()).isEmpty();
        }
    }

    @Test
    void aBadSettingIsRefusedAsInThisProcess() {
        assertThatThrownBy(() -> RemoteSession.open(
                        start(BAD_SETTING), SessionOptions.builder().build(), event -> {}))
                .isInstanceOf(CellFailure.class)
                .hasMessageStartingWith("LITMUS_TIMEOUT");
    }

    @Test
    void anIsolatedSessionGetsItsDataAndNoSettings(@TempDir Path data) throws IOException {
        Files.writeString(data.resolve("rain.txt"), "12");
        try (RemoteSession session = RemoteSession.openIsolated(
                start(BAD_SETTING),
                SessionOptions.builder().build(),
                new Isolation.Rules(
                        List.of(), Map.of("in/data", data.toString()), false, false, List.of(), false, false))) {
            assertThat(session.evaluate(
                            Cell.of("System.out.print(\"unseen\"); long pid = ProcessHandle.current().pid();", 1)))
                    .isEmpty();
            assertThat(folder.resolve("in/data/rain.txt")).hasContent("12");
            BooleanSupplier hasWorker = session.watchWorker();
            assertThat(hasWorker.getAsBoolean()).isTrue();

            ProcessHandle worker = ProcessHandle.of(
                            Long.parseLong(session.valueOf("pid").orElseThrow().replace("L", "")))
                    .orElseThrow();
            worker.destroyForcibly();
            worker.onExit().join();

            assertThat(hasWorker.getAsBoolean()).isFalse();
        }
    }

    @Test
    void aServerThatEndsBeforeItConnectsIsLost() {
        String java = HostJvm.java().get(0);

        assertThatThrownBy(() -> ServerProcess.start(socket -> new ProcessBuilder(java, "-version").start()))
                .isInstanceOf(ServerLost.class);
    }
}
