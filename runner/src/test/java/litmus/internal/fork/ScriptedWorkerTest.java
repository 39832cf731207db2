package litmus.internal.fork;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import litmus.internal.session.Cell;
import litmus.internal.session.Session;
import litmus.internal.setup.EnvironmentSettings;
import litmus.internal.setup.Sessions;
import litmus.result.TestInfo;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptedWorkerTest {
    /** A new kind of request that it does not know would only make {@code --fork} slow, which no other test would notice. */
    @Test
    void anOrdinaryNotebookIsRecordedWithoutRunningIt(@TempDir Path folder) {
        ScriptedWorker worker = new ScriptedWorker(Map.of(), () -> 0);
        SessionOptions.Builder options =
                SessionOptions.builder().directory(folder).audience(SessionOptions.Audience.HEADLESS);
        try (Session session = Sessions.open(options, event -> {}, EnvironmentSettings.fromEnvironment(), worker)) {
            session.evaluate(Cell.of("""
                    record Point(int x) {}
                    var points = new ArrayList<Point>();
                    int one() { return 0; }
                    Files.createFile(Path.of("made"));
                    points.size()""", 1));
            session.evaluate(Cell.of("""
                    TEST_CASE("once") { CHECK(points.add(new Point(1))); }
                    TEST_CASE("twice") { CHECK(points.size() == one()); }""", 2));
            session.evaluate(Cell.of("int one() { return 1; }", 3));
            session.awaitThreads();

            assertThat(session.tests())
                    .filteredOn(test -> worker.recording().canPlay(Set.of(test)))
                    .map(TestInfo::name)
                    .containsExactly("once");
        }
        assertThat(folder).isEmptyDirectory();
    }
}
