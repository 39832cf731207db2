package litmus.internal.setup;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import litmus.internal.report.PlainTable;
import litmus.internal.session.Cell;
import litmus.internal.session.Frontend;
import litmus.internal.session.Session;
import litmus.session.CellError;
import litmus.session.Event;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Sessions in which a re-run on the state that the session has reached would give a wrong verdict. */
class VerdictCasesTest {
    @TestFactory
    Stream<DynamicTest> eachVerdictIsThatOfAFreshRun(@TempDir Path folder) throws IOException {
        List<JsonNode> sessions = new ArrayList<>();
        try (InputStream in = getClass().getResourceAsStream("/cases/verdicts.json")) {
            new ObjectMapper().readTree(in).get("sessions").forEach(sessions::add);
        }
        return sessions.stream()
                .map(cells -> DynamicTest.dynamicTest(cells.get("name").asText(), () -> play(cells, folder)));
    }

    private static void play(JsonNode cells, Path folder) {
        StringBuilder text = new StringBuilder();
        Frontend frontend = event -> {
            if (event instanceof Event.Table table && !table.isUpdate()) {
                text.append(PlainTable.of(table.rows()));
            } else if (event instanceof Event.Value value) {
                text.append(value.data().get("text/plain"));
            }
        };
        try (Session session = Sessions.open(
                SessionOptions.builder().directory(folder), frontend, new EnvironmentSettings(Map.of()))) {
            int number = 0;
            for (JsonNode cell : cells.get("cells")) {
                text.setLength(0);
                Optional<CellError> error =
                        session.evaluate(Cell.of(cell.get("code").asText(), ++number)
                                .withId(cell.get("cell").asText()));
                if (!cell.get("status").isNull()) {
                    assertThat(error.isPresent() ? "error" : "ok")
                            .as(text.toString())
                            .isEqualTo(cell.get("status").asText());
                }
                cell.path("has").forEach(part -> assertThat(text).contains(part.asText()));
                cell.path("lacks").forEach(part -> assertThat(text).doesNotContain(part.asText()));
            }
        }
    }
}
