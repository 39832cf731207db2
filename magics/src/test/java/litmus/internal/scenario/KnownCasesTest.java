package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import litmus.internal.workerclient.CoverageAgent;
import litmus.result.Row;
import litmus.result.TestResult;
import litmus.session.Event;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.util.ClearSystemProperty;

/** Inputs whose right answers come from javac, snitch and the reports of other kernels' users. */
@ClearSystemProperty(key = CoverageAgent.PROPERTY)
class KnownCasesTest {
    @Test
    void checksKeepTheMeaningOfExpressions() throws IOException {
        JsonNode file = SessionDriver.cases("expressions");
        try (SessionDriver driver = new SessionDriver()) {
            driver.run(file.get("prelude").asText()).ok();
            StringBuilder cell = new StringBuilder();
            for (JsonNode each : file.get("cases")) {
                cell.append("TEST_CASE(\"t\") { %s CHECK(%s); System.out.print(calls); }\n"
                        .formatted(
                                file.get("locals").asText(),
                                each.get("expression").asText()));
            }
            Iterator<Row> rows = driver.run(cell.toString()).rows().iterator();
            for (JsonNode each : file.get("cases")) {
                TestResult result = rows.next().result();
                assertThat(result.status() + " " + result.output())
                        .as("%s %s", each, result)
                        .isEqualTo((each.get("value").asBoolean() ? "PASSED " : "FAILED ") + each.get("calls"));
            }
        }
    }

    @Test
    void sectionsFlowAsInSnitch() throws IOException {
        JsonNode file = SessionDriver.cases("snitch-flow");
        try (SessionDriver driver = new SessionDriver()) {
            driver.run(file.get("prelude").asText()).ok();
            Iterator<Row> rows = driver.run(String.join("", file.findValuesAsText("source")))
                    .rows()
                    .iterator();
            for (JsonNode each : file.get("cases")) {
                TestResult result = rows.next().result();
                List<String> trace = new ArrayList<>();
                each.get("trace").forEach(line -> trace.add(line.asText()));
                assertThat(result.output().lines())
                        .as(each.get("source").asText())
                        .containsExactlyElementsOf(trace);
                assertThat(result.status().word())
                        .as(each.get("source").asText())
                        .isEqualTo(each.get("verdict").asText());
            }
        }
    }

    @TestFactory
    Stream<DynamicTest> sessionsGoAsTheirUsersExpected(@TempDir Path folder) throws IOException {
        return sessionsOf("sessions", folder);
    }

    /** In these sessions, a re-run on the state that the session has reached would give a wrong verdict. */
    @TestFactory
    Stream<DynamicTest> eachVerdictIsThatOfAFreshRun(@TempDir Path folder) throws IOException {
        return sessionsOf("verdicts", folder);
    }

    @TestFactory
    Stream<DynamicTest> everydayJavaJustWorks(@TempDir Path folder) throws IOException {
        return sessionsOf("everyday", folder);
    }

    private static Stream<DynamicTest> sessionsOf(String file, Path folder) throws IOException {
        List<JsonNode> sessions = new ArrayList<>();
        SessionDriver.cases(file).get("sessions").forEach(sessions::add);
        // %load reads notebook files, so the session that needs it runs in the runner's tests.
        return sessions.stream()
                .filter(session -> !session.has("files"))
                .map(session -> DynamicTest.dynamicTest(session.get("name").asText(), () -> play(session, folder)));
    }

    private static void play(JsonNode session, Path folder) {
        try (SessionDriver driver = new SessionDriver(SessionOptions.builder().directory(folder))) {
            for (JsonNode cell : session.get("cells")) {
                SessionDriver.Ran ran = run(cell, driver);
                String shown = session.get("name") + ": " + cell.get("code") + "\n" + ran.text();
                if (!cell.get("status").isNull()) {
                    assertThat(ran.error().isPresent() ? "error" : "ok")
                            .as(shown)
                            .isEqualTo(cell.get("status").asText());
                }
                cell.path("has")
                        .forEach(text -> assertThat(ran.text()).as(shown).contains(text.asText()));
                cell.path("lacks")
                        .forEach(text -> assertThat(ran.text()).as(shown).doesNotContain(text.asText()));
                if (cell.path("quiet").asBoolean()) {
                    assertThat(ran.all(Event.Output.class)).as(shown).noneMatch(Event.Output::isError);
                }
            }
        }
    }

    private static SessionDriver.Ran run(JsonNode cell, SessionDriver driver) {
        String code = cell.get("code").asText();
        if (cell.has("interrupt")) {
            return driver.interruptingAt("go").run("System.out.println(\"go\");" + code);
        }
        return cell.has("cell") ? driver.run(cell.get("cell").asText(), code) : driver.run(code);
    }
}
