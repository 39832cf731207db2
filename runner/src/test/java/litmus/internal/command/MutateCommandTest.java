package litmus.internal.command;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MutateCommandTest {
    private static final String SIGN = """
            int sign(int n) {
                return n > 0 ? 1 : -1;
            }""";

    private Folder folder;

    @BeforeEach
    void makeFolder(@TempDir Path path) {
        folder = new Folder(path);
    }

    @Test
    void severalFilesAddUpAndEachFormatPointsAtTheChangedText() throws Exception {
        folder.write("sign.jsh", SIGN);
        folder.write("up.md", """
                Text.

                ```java
                %load sign.jsh
                ```

                ```java
                List<Integer> seen = new ArrayList<>(List.of(2));
                boolean isSmall(int n) { return n < 9; }
                TEST_CASE("up") { seen.add(1); CHECK(sign(seen.get(0)) == 1 && isSmall(seen.size())); }
                ```
                """);
        folder.notebook(
                "down.ipynb", "%load sign.jsh", "int idle() { return 7; }", "%%test \"down\"\nCHECK(sign(-2) == -1);");

        Folder.Result run = folder.test(
                "--mutate",
                "@/up.md",
                "@/down.ipynb",
                "--mutate=@/out/m.json",
                "--mutate=@/out/m.html",
                "--fork",
                "-j",
                "2",
                "--min-mutation-score",
                "56",
                "-r",
                "json");

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err())
                .contains(
                        "Tests caught 5 of 9 mutants",
                        "the tests catch 55.5% of the mutants, and --min-mutation-score asks for 56%.");
        assertThat(run.json()
                        .get("mutants")
                        .valueStream()
                        .filter(each -> !each.get("status").asText().equals("killed"))
                        .map(each -> Stream.of("file", "cell", "line", "original", "replacement", "status")
                                .map(key -> each.get(key).asText().replaceFirst(".*/", ""))
                                .collect(joining(" "))))
                .containsExactlyInAnyOrder(
                        "sign.jsh null 2 > >= survived",
                        "up.md 2 9 < <= survived",
                        "up.md 2 9 n < 9 true survived",
                        "down.ipynb 2 1 7 0 uncovered");
        List<String> located = new ArrayList<>();
        for (JsonNode file :
                new ObjectMapper().readTree(folder.read("out/m.json")).get("files")) {
            for (JsonNode mutant : file.get("mutants")) {
                JsonNode start = mutant.at("/location/start");
                String line = file.get("source")
                        .asText()
                        .lines()
                        .toList()
                        .get(start.get("line").asInt() - 1);
                located.add(line.substring(
                        start.get("column").asInt() - 1,
                        mutant.at("/location/end/column").asInt() - 1));
            }
        }
        assertThat(located).isEqualTo(run.json().get("mutants").findValuesAsText("original"));
        assertThat(folder.read("out/m.html")).contains("&lt;=").doesNotContain("n < 9");
    }

    @Test
    void mistakesAreFoundBeforeAnythingRuns() throws Exception {
        folder.notebook("a.ipynb", SIGN);

        assertThat(folder.test("@/a.ipynb", "--mutate=@/a.ipynb").err()).contains("End the name in .json or .html.");
        assertThat(folder.test("@/a.ipynb", "--min-mutation-score", "101").err())
                .contains("needs a number from 0 to 100");
    }
}
