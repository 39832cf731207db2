package litmus.internal.notebook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MarkdownNotebookTest {
    private static final String LESSON = """
            ---
            jupyter:
              kernelspec:
                language: java
            ---
            # Title

            ```Java tags=["raises-exception", "slow"]
            int a;

            ```

            ```java .noeval
            not run
            ```

            <!-- #region -->
            ```java
            nor this
            ```
            <!-- #endregion -->

            ````markdown
            ```java
            nor this
            ```
            ````

            1. In a list:

               ~~~tspec --keep
               $ true
               ~~~
            > ``` java
            > int b;
            > ```
            """;

    private static Notebook parse(String text) throws UnreadableFile {
        return Format.MARKDOWN.parse(Path.of("docs", "a.md"), text);
    }

    private static List<NotebookCell> code(String text) throws UnreadableFile {
        return parse(text).cells().stream().filter(NotebookCell::isCode).toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void findsTheCellsWithTheirLines(String lineEnd) throws IOException {
        List<NotebookCell> cells = code("\uFEFF" + LESSON.replace("\n", lineEnd));
        assertThat(cells)
                .extracting(NotebookCell::source)
                .containsExactly("int a;\n", "%%tspec --keep\n$ true", "int b;");
        assertThat(cells)
                .extracting(cell -> cell.start().toString())
                .containsExactly("a.md, line 9", "a.md, line 31", "a.md, line 35");
        assertThat(cells).extracting(NotebookCell::mayFail).containsExactly(true, false, false);
    }

    @Test
    void keepsProseAndDropsFrontMatter() throws IOException {
        assertThat(parse(LESSON).cells().get(0).source()).isEqualTo("# Title");
        assertThat(parse(LESSON.replace("language: java", "language: python")).isJava())
                .isFalse();
        assertThat(code("---\nNote: a rule, not front matter\n```java\nint a;\n```\n---\n"))
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void replacesSourcesAndKeepsEveryOtherByte(String lineEnd) throws IOException {
        String text = "\uFEFF" + LESSON.replace("\n", lineEnd);
        Map<Integer, String> same =
                code(text).stream().collect(Collectors.toMap(NotebookCell::index, NotebookCell::source));
        assertThat(parse(text).textWith(same)).isEqualTo(text);
        assertThat(parse(text).textWith(Map.of(code(text).get(1).index(), "%%tspec --keep\n$ echo hi\nhi")))
                .isEqualTo(text.replace("$ true", "$ echo hi" + lineEnd + "   hi"));
    }

    @Test
    void aNewSourceCannotCloseItsFence() throws IOException {
        String source = "%%tspec\n$ cat README.md\n```\n````";
        String text = parse("```tspec --record\n$ cat README.md\n```\nafter").textWith(Map.of(0, source));
        assertThat(parse(text).cells()).extracting(NotebookCell::source).containsExactly(source, "after");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a^^```java^int a;                       | line 3: this fence is never closed
            ```text^a^^```java^int a;^```           | line 1: this fence is never closed
            <!-- #region -->^```java^int a;^```     | line 1: this region is never closed
            a^:::{code-cell} java^int a;^:::        | line 2: a code cell needs a fence of backticks
            <details>^```java^int a;^```^</details> | line 2: this fence is taken as part of the HTML
            """)
    void refusesWhatWouldHideACell(String text, String message) {
        assertThatThrownBy(() -> parse(text.replace('^', '\n'))).hasMessageContaining(message);
    }

    @Test
    void aScriptLosesOnlyWhatAFileAloneMayHold() throws IOException {
        assertThat(Format.JAVA
                        .parse(Path.of("A.java"), "/* c */\r\npackage a.b;\r\nclass A {}\r\n")
                        .cells()
                        .get(0)
                        .source())
                .isEqualTo("/* c */\n\nclass A {}\n");
        assertThat(Format.JSHELL
                        .parse(Path.of("a.jsh"), "#!/bin/jshell\nint a;\n/exit\n")
                        .cells()
                        .get(0)
                        .source())
                .isEqualTo("\nint a;\n");
    }

    @Test
    void aSearchTakesOnlyFilesThatDeclareATest(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("README.MD");
        Files.writeString(
                file,
                "TEST_CASE(\"prose\")\n```java\n// TEST_CASE(\"a\")\nvar s = \"EXO_TEST(\";\n```\n```java .noeval\n%%test\n```\n");
        assertThat(TestFiles.containsTests(file)).isFalse();
        Files.write(file, "café\n```java\nunclosed".getBytes(StandardCharsets.ISO_8859_1));
        assertThat(TestFiles.containsTests(file)).isFalse();
        Files.writeString(file, "```java\nchar c = '\"'; TEST_CASE (\"a\") {}\n```\n");
        assertThat(TestFiles.containsTests(file)).isTrue();
        Files.writeString(file, "```java\nTEST_CASE(\"a\") {}\n```\n", StandardCharsets.UTF_16);
        assertThat(TestFiles.containsTests(file)).isTrue();
        for (String magic : List.of("%%test", "%%Test", "%%TSPEC")) {
            Files.writeString(file, "```java\n" + magic + " \"a\"\nCHECK(false);\n```\n");
            assertThat(TestFiles.containsTests(file)).as(magic).isTrue();
        }
    }
}
