package litmus.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import litmus.internal.notebook.Json;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest {
    private Folder folder;

    @BeforeEach
    void enter(@TempDir Path path) {
        folder = new Folder(path);
    }

    @Test
    void savedOutputsAreStableAndBecomeTests() throws IOException {
        folder.notebook(
                "a.ipynb",
                "System.out.println(\"hello\");\n6 * 7",
                "TEST_CASE(\"story\") { CHECK(one() == 1); }",
                "int one() { return 1; }",
                "#raises-exception throw new Error(\"meant\");",
                "new Object()",
                "#nbval-ignore-output Math.random()",
                "System.out.println(\"took \" + System.nanoTime() + \" ns\");");
        assertThat(folder.run("@/a.ipynb", "--in-place")).isEqualTo(new Folder.Result(0, "1 passed, 0 failed\n", ""));
        JsonNode cells = Json.parse(folder.read("a.ipynb")).get("cells");
        assertThat(cells.at("/0/outputs").findValuesAsText("output_type")).containsExactly("stream", "execute_result");
        assertThat(cells.at("/1/outputs").findValuesAsText("output_type")).containsExactly("display_data", "error");
        assertThat(cells.at("/2/outputs/0/data/text~1plain/0").asText()).isEqualTo("PASS story (fixed)\n");

        folder.write("a.ipynb", folder.read("a.ipynb").replace("6 * 7", "6 * 9"));
        Folder.Result result = folder.test("@", "--outputs", "--mask", "\\d+ ns");
        assertThat(result.rows())
                .containsExactly(
                        "PASS story",
                        "FAIL cell 1 output",
                        "PASS cell 2 output",
                        "PASS cell 3 output",
                        "PASS cell 4 output",
                        "PASS cell 5 output",
                        "PASS cell 7 output");
        assertThat(result.out()).contains("- 42\n", "+ 54\n");
    }

    @Test
    void tablesAreSavedButNeitherTheyNorTimingsAreCompared() throws IOException {
        folder.notebook(
                "a.ipynb",
                "class Stamp { long at = System.nanoTime(); }\nnew Stamp()",
                "%timeit -n 1 -r 2 -w 0 new Stamp()");
        assertThat(folder.run("@/a.ipynb", "--in-place").status()).isZero();
        assertThat(folder.read("a.ipynb")).contains("<table", " per run");
        assertThat(folder.test("@", "--outputs").rows()).containsExactly("PASS cell 1 output", "PASS cell 2 output");
    }

    @Test
    void writesThePageOfARedNotebookToo() throws IOException {
        folder.write("a.md", "# Sums\n\n```java\nTEST_CASE(\"adds\") { CHECK(1 + 1 == 3); }\n```\n");
        assertThat(folder.run("@/a.md", "-o", "@/site/a.html").status()).isEqualTo(1);
        assertThat(folder.read("site/a.html")).contains("<h1>Sums</h1>", "class=\"check\"", ">FAIL<");
    }

    @Test
    void keepsWhatWasSavedDuringTheRun() throws IOException {
        Path file = folder.notebook("a.ipynb", "Files.writeString(Path.of(\"a.ipynb\"), \"edited\");");
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        assertThat(folder.run("@/a.ipynb", "--in-place").err()).contains("saved during the run");
        assertThat(folder.read("a.ipynb")).isEqualTo("edited");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @/a.md                      | either -o OUT or --in-place
            @/a.md --in-place           | no place for outputs
            @/a.md -o @/a.md            | must end in .ipynb or .html
            @/none.ipynb -o @/out.ipynb | no such file
            """)
    void refusesMisuse(String args, String message) throws IOException {
        folder.write("a.md", "text");
        Folder.Result result = folder.run(args.split(" "));
        assertThat(result.err()).contains(message);
        assertThat(result.status()).isEqualTo(2);
        assertThat(folder.read("a.md")).isEqualTo("text");
    }
}
