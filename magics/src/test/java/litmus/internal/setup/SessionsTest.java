package litmus.internal.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.internal.session.Cell;
import litmus.internal.session.Session;
import litmus.session.CellError;
import litmus.session.Event;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionsTest {
    @TempDir
    static Path folder;

    private static final List<Event> events = new ArrayList<>();
    private static Session session;

    @BeforeAll
    static void open() throws IOException {
        Path script = Files.writeString(
                folder.resolve("start.jsh"), "int answer() { return Integer.getInteger(\"the answer\"); }");
        EnvironmentSettings settings = new EnvironmentSettings(Map.of(
                "LITMUS_STARTUP_SCRIPT",
                script.toString(),
                "LITMUS_JVM_OPTS",
                "-Xss2m '-Dthe answer=42'",
                "LITMUS_PREVIEW",
                "1"));
        session = Sessions.open(SessionOptions.builder().directory(folder), events::add, settings);
        evaluate("""
                TEST_CASE("right one", "[!points=3]") { CHECK(answer() == 42); }
                TEST_CASE("a wrong one") { CHECK(answer() == 0); }
                TEST_CASE("hidden", "[.]") {}""");
    }

    @AfterAll
    static void close() {
        session.close();
    }

    private static Optional<CellError> evaluate(String text) {
        events.clear();
        return session.evaluate(Cell.of(text, 1));
    }

    private static <T> List<T> shown(Class<T> type) {
        return events.stream().filter(type::isInstance).map(type::cast).toList();
    }

    private static List<String> tableNames() {
        return shown(Event.Table.class).get(0).rows().stream()
                .map(row -> row.result().name())
                .toList();
    }

    @Test
    void testsShowsTheTableAndThePoints() {
        assertThat(evaluate("%tests --sort name").map(CellError::kind)).contains(CellError.Kind.RED_TESTS);
        assertThat(tableNames()).containsExactly("a wrong one", "right one");
        assertThat(shown(Event.Display.class).get(0).data().get("text/plain"))
                .isEqualTo("[###############-----] 3 of 4 points");
    }

    @Test
    void testsTakesFiltersAndWritesReportsInTheSessionsFolder() {
        assertThat(evaluate("%tests \"right *,hidden\" --junit r.xml --parallel"))
                .isEmpty();
        assertThat(tableNames()).containsExactly("right one", "hidden");
        assertThat(folder.resolve("r.xml")).content().contains("name=\"right one\"");
    }

    @Test
    void aReportInPlaceOfTheTableIsStillRed() {
        assertThat(evaluate("%tests --tap").map(CellError::kind)).contains(CellError.Kind.RED_TESTS);
        assertThat(shown(Event.Output.class).get(0).text()).contains("not ok 2 - a wrong one");
        assertThat(shown(Event.Table.class)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %tests [a      | Malformed filter
            %tests nothing | No test matches
            %tests --fast  | Unknown option
            %tests -r yaml | Unknown reporter
            """)
    void misuseIsAnErrorAtItsLine(String line, String message) {
        CellError error = evaluate("\n" + line).orElseThrow();
        assertThat(error.message()).contains(message);
        assertThat(error.location().line()).isEqualTo(2);
    }

    @Test
    void settingsBecomeOptions() throws IOException {
        Path jar = Files.createFile(folder.resolve("a.jar"));
        SessionOptions.Builder builder = SessionOptions.builder();
        new EnvironmentSettings(Map.of(
                        "LITMUS_CLASSPATH",
                        folder + File.separator + "*",
                        "LITMUS_COMPILER_OPTS",
                        "-parameters",
                        "LITMUS_TIMEOUT",
                        "2 MINUTES"))
                .applyTo(builder);
        assertThat(builder.build().classPath()).containsExactly(jar);
        assertThat(builder.build().compilerOptions()).containsExactly("-parameters");
        assertThat(builder.build().cellTimeout()).hasMinutes(2);
    }

    @Test
    void aBadSettingIsNamed() {
        for (Map.Entry<String, String> bad : Map.of("LITMUS_TIMEOUT", "soon", "LITMUS_STARTUP_SCRIPT", "missing.jsh")
                .entrySet()) {
            assertThatThrownBy(() -> Sessions.open(
                            SessionOptions.builder(), event -> {}, new EnvironmentSettings(Map.ofEntries(bad))))
                    .hasMessageContainingAll(bad.getKey(), bad.getValue());
        }
    }
}
