package litmus.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import litmus.internal.report.Palette;
import litmus.internal.strum.Level;
import litmus.internal.strum.Strum;
import litmus.internal.strum.StrumOptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HonestReadmeTest {
    private Folder folder;

    @BeforeEach
    void open(@TempDir Path path) {
        folder = new Folder(path);
    }

    @Test
    void outputsAreComparedAndCompileOnlyCodeNeverRuns() throws IOException {
        folder.write("README.md", """
                <!-- java
                var name = "Ada";

                int twice(int n) { return 2 * n; }
                -->

                <!--
                ```java
                commented out
                ```
                -->

                ```java
                System.out.println("Hello, " + name + " at " + System.nanoTime());
                IntStream.range(0, 9).forEach(System.out::println);
                System.out.print(twice(21));
                ```

                That prints:

                ```output
                Hello, Ada at \\d+ (re)
                ...
                4? (glob)
                ```

                ```java compile-only
                import java.nio.file.Files;
                record Note(String text) {}
                var note = new Note(name);
                TEST_CASE("never run") { CHECK(twice(1) == 3); }
                Files.writeString(Path.of("ran"), note.text())
                ```

                ```java compile-only
                String first = new Note("a").text();
                int second = first;
                ```

                ```java compile-only
                TEST_CASE("wrong") { CHECK(thrice(1) == 3); }
                ```

                ```java
                System.out.println(new Note("b"));
                ```
                ```output
                Note[text=a]
                ```

                ```sh
                ls
                ```
                ```output
                not Java's
                ```
                """);
        Folder.Result result = folder.test("@", "--reporter", "json");
        assertThat(result.verdicts())
                .containsExactly(
                        "error: cell 4",
                        "error: cell 5",
                        "passed: cell 2 output",
                        "passed: cell 3 compiles",
                        "failed: cell 6 output");
        assertThat(result.json().at("/tests/0/failures/0").toString())
                .contains("\"line\":37", "String cannot be converted to int");
        assertThat(result.json().at("/tests/4/failures/0").toString()).contains("\"line\":47", "Note[text=b]");
        assertThat(result.status()).isEqualTo(1);
        assertThat(folder.path().resolve("ran")).doesNotExist();
        assertThat(folder.test("@", "--list-tests").out()).contains("cell 2 output", "cell 3 compiles");
    }

    @Test
    void recordingKeepsPatternsAndAllElseAndIsNoPass() throws IOException {
        String readme = """
                1. Run this:

                   ```java
                   System.out.print("took 12 ms\\n```\\nnew\\n\\n");
                   ```
                   ```output
                   took * ms (glob)
                %s   ```

                ```java
                int quiet = 1;
                ```
                ```output
                %s```

                ```java
                /vars
                quiet + 1
                ```
                ```output
                int quiet = 1
                2
                ```
                """;
        folder.write("README.md", readme.formatted("   old\n", "noise\n").replace("\n", "\r\n"));
        assertThat(folder.test("@/README.md", "--record").status()).isEqualTo(1);
        assertThat(folder.read("README.md"))
                .isEqualTo(readme.formatted("   \\x60`` (esc)\n   new\n\n", "").replace("\n", "\r\n"));
        assertThat(folder.test("@/README.md", "--record").status()).isZero();
    }

    @Test
    void nothingIsRecordedBelowACellThatFailed() throws IOException {
        String readme = "```java\nint n = 1 / 0;\n```\n```java\nSystem.out.println(n);\n```\n```output\n1\n```\n";
        folder.write("README.md", readme);
        assertThat(folder.test("@/README.md", "--record").out()).contains("not recorded");
        assertThat(folder.read("README.md")).isEqualTo(readme);
    }

    @Test
    void tspecRecordsOutputsTogetherWithCommands() throws Exception {
        String readme = "```tspec\n$ echo a\n%s```\n```java\nSystem.out.println(2);\n```\n```output\n%s```\n";
        Path file = folder.write("README.md", readme.formatted("", ""));
        PrintWriter log = new PrintWriter(new StringWriter());
        StrumOptions options = new StrumOptions(Level.INFO, Palette.PLAIN, false, true, false, 1);
        assertThat(new Strum(options, log, log).run(List.of(file))).isEqualTo(1);
        assertThat(file).content().isEqualTo(readme.formatted("a\n", "2\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ```java^1^```^```output^```^```output^```        | line 6: nothing would check this output
            ```java compile-only^1^```^```output^```         | line 4: nothing would check this output
            ```java^1^```^```output^1                        | line 4: this fence is never closed
            ```java^1^```^^<details>^```output^```           | line 6: this fence is taken as part of the HTML
            <!-- java^while (i-->0);^-->^```java^1^```^```output^``` | line 1: this comment of Java must end
            """)
    void anOutputThatWouldGoUncheckedIsRefused(String text, String message) throws IOException {
        folder.write("README.md", text.replace('^', '\n') + "\n");
        Folder.Result result = folder.test("@");
        assertThat(result.err()).contains(message);
        assertThat(result.status()).isEqualTo(2);
    }
}
