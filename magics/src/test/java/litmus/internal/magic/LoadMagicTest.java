package litmus.internal.magic;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.internal.notebook.Ipynb;
import litmus.internal.session.Cell;
import litmus.internal.session.Session;
import litmus.internal.setup.EnvironmentSettings;
import litmus.internal.setup.Sessions;
import litmus.session.CellError;
import litmus.session.Event;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadMagicTest {
    @TempDir
    static Path folder;

    private static Session session;
    private static String value = "";

    @BeforeAll
    static void open() {
        session = Sessions.open(
                SessionOptions.builder().directory(folder),
                event -> value =
                        event instanceof Event.Value shown ? shown.data().get("text/plain") : value,
                new EnvironmentSettings(Map.of()));
    }

    @AfterAll
    static void close() {
        session.close();
    }

    private static void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    /** The cell's value, or else its error. */
    private static String run(String text) {
        value = "";
        Optional<CellError> error = session.evaluate(Cell.of(text, 1));
        return error.map(found -> "error: " + String.join("\n", found.lines())).orElse(value);
    }

    /** The session's own tests play the others. */
    @Test
    void theKnownSessionsThatHaveFiles() throws IOException {
        List<JsonNode> sessions = new ObjectMapper()
                .readTree(new File("../magics/src/test/resources/cases/sessions.json"))
                .findParents("files");
        assertThat(sessions).isNotEmpty();
        for (JsonNode known : sessions) {
            run("%reset");
            for (Map.Entry<String, JsonNode> file : known.get("files").properties()) {
                write(file.getKey(), file.getValue().asText());
            }
            for (JsonNode cell : known.get("cells")) {
                String shown = run(cell.get("code").asText());
                assertThat(shown.startsWith("error") ? "error" : "ok")
                        .as(shown)
                        .isEqualTo(cell.get("status").asText());
                cell.path("has").forEach(text -> assertThat(shown).contains(text.asText()));
            }
        }
    }

    @Test
    void everyKindOfFileLoadsWithOrWithoutItsExtension() throws IOException {
        write("One.java", """
                \uFEFFimport java.text.*;
                public class One {
                    static int get() { return new Helper().n; }
                    public static void main(String[] args) { throw new Error(); }
                }
                class Helper { int n = 1; }
                """.replace("\n", "\r\n"));
        write("two.jsh", "int two = 2\n/exit\n");
        write(
                "three.ipynb",
                Ipynb.print(Ipynb.of(List.of(Ipynb.codeCell("int three = 1"), Ipynb.codeCell("%time three += 2")))));
        write("four.md", "Prose.\n\n```java\nint four = 4;\n```\n");
        assertThat(run("%load One two.jsh\n%load three four\n\"\" + One.get() + two + three + four"))
                .isEqualTo("1234");
    }

    @Test
    void aPackagedFileBringsWhatItUsesAndIsNeverOld() throws IOException {
        write(
                "src/zoo/Keeper.java",
                "package zoo; public class Keeper { public static int feeds() { return zoo.cats.Lion.MEALS; } }");
        write("src/zoo/cats/Lion.java", "package zoo.cats; public class Lion { public static int MEALS = 2; }");
        assertThat(run("%load src/zoo/Keeper\nimport zoo.*;\nKeeper.feeds()")).isEqualTo("2");
        assertThat(run("%load src/zoo/Keeper.java\nKeeper.feeds()")).isEqualTo("2");
        write("src/zoo/cats/Lion.java", "package zoo.cats; public class Lion { public static int MEALS = 3; }");
        assertThat(run("%load src/zoo/Keeper.java\nKeeper.feeds()")).endsWith("3");
        assertThat(run("%reset\n%load src/zoo/Keeper.java\nzoo.Keeper.feeds()")).isEqualTo("3");
    }

    @Test
    void aFaultIsAnErrorAtItsOwnFileAndLine() throws IOException {
        write("throws.jsh", "int fine = 1;\nfine / 0");
        write("bad/Bad.java", "package bad;\nclass Bad { int n = \"\"; }");
        write("self.jsh", "%load self");
        write("cut.ipynb", "{\"cells\": [");
        Map.of(
                        "throws", "throws.jsh, line 2",
                        "bad/Bad.java", "Bad.java, line 2",
                        "self", "loads itself",
                        "cut", "cut.ipynb",
                        "absent.java", "There is no file absent.java")
                .forEach((name, message) ->
                        assertThat(run("%load " + name)).startsWith("error").contains(message));
    }
}
