package litmus.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import litmus.internal.workerclient.CoverageAgent;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.util.ClearSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each of these stands beside a passing file, and must still turn the run red. */
@ClearSystemProperty(key = CoverageAgent.PROPERTY)
class NothingPassedOverTest {
    private static final String RED = "TEST_CASE(\"red\") { CHECK(false); }";

    private Folder folder;

    @BeforeEach
    void addAPassingFile(@TempDir Path path) throws IOException {
        folder = new Folder(path);
        folder.write("ok.jsh", "TEST_CASE(\"ok\") { CHECK(true); }");
    }

    static Stream<Arguments> redFiles() {
        return Stream.of(
                Arguments.of("myst.md", "```{code-cell} java\n:tags: [a]\n\n" + RED + "\n```\n", "FAIL red"),
                Arguments.of(
                        "percent.java",
                        "// %%\nint n;\n\n// %% [markdown]\n// prose\n\n// %%\n// %%test \"red\"\nCHECK(n == 1);\n",
                        "FAIL red"),
                Arguments.of("crlf.jsh", "// %%\r\n// %%test \"red\"\r\nCHECK(false);\r\n", "FAIL red"),
                Arguments.of(
                        "shell.md",
                        "---\njupyter:\n  kernelspec:\n    language: java\n---\n\n```bash\nexit 3\n```\n```java\n1\n```\n",
                        "ERROR cell 1"),
                Arguments.of("script.java", RED, "FAIL red"),
                Arguments.of("bare.jsh", "CHECK(1 == 2);", "ERROR cell 1"),
                Arguments.of("bare.md", "```java\nREQUIRE(1 == 2);\n```\n", "ERROR cell 1"),
                Arguments.of("asserts.jsh", "assert 1 == 2;", "ERROR cell 1"),
                Arguments.of("misspelt.jsh", "TESTCASE(\"a\") { }", "ERROR cell 1"),
                Arguments.of("worse.jsh", "TETS_CASE(\"a\", \"[b]\") { }", "ERROR cell 1"),
                Arguments.of(
                        "waits.jsh",
                        "int f() { return g(); }\nTEST_CASE(\"t\") { CHECK(true); }",
                        "ERROR the definition of f"),
                Arguments.of(
                        "resets.md",
                        "```java\nint f() { return g(); }\n```\n```java\n%reset\nTEST_CASE(\"t\") { CHECK(true); }\n```\n",
                        "ERROR the definition of f"),
                Arguments.of(
                        "reset-below.jsh",
                        "int f() { return g(); }\n%reset\nTEST_CASE(\"t\") { CHECK(true); }",
                        "ERROR the definition of f"),
                Arguments.of(
                        "allowed.md",
                        "```java tags=[\"raises-exception\"]\nint n = 1 / 0;\n" + RED + "\n```\n",
                        "ERROR red"),
                Arguments.of(
                        "unclosed.md",
                        "```java tags=[\"raises-exception\"]\nTEST_CASE(\"red\") { CHECK(false; }\n```\n",
                        "ERROR red"),
                Arguments.of("section.jsh", """
                        boolean first = true;
                        TEST_CASE("red") { SECTION("a") { CHECK(true); } if (first) { first = false; SECTION("b") { FAIL(); } } }""", "ERROR red"));
    }

    @ParameterizedTest
    @MethodSource("redFiles")
    void aFolderSearchRunsIt(String name, String text, String row) throws IOException {
        folder.write(name, text);
        Folder.Result result = folder.test("@");

        assertThat(result.rows()).contains(row, "PASS ok");
        assertThat(result.status()).isEqualTo(1);
    }

    @Test
    void aScriptThatLoadsItsTestsRuns() throws IOException {
        folder.write(".hidden/tests.jsh", "TEST_CASE(\"red\") { CHECK(n == 2); }");
        folder.write("main.jsh", "int n = 1;\n%load .hidden/tests");

        assertThat(folder.test("@").rows()).containsExactly("FAIL red", "PASS ok");
    }

    @Test
    void javaWithoutATestIsCountedAndNotRun() throws IOException {
        folder.write("helper.jsh", "int twice(int n) { switch (\"a\") { default: return 2 * n; } } // CHECK(it)");
        folder.write("deploy.jsh", "%load helper.jsh\nSystem.exit(1);");
        folder.write("src/Main.java", "class Main { void run() { CHECK(false); } }");
        folder.write("README.md", "```bash\nexit 1\n```\n```java\nint n = …;\n```\n");
        folder.write("notes.md", "No Java here.");
        Folder.Result result = folder.test("@");

        assertThat(result.status()).isZero();
        assertThat(result.err()).startsWith("litmus: passed over 4 Java files").hasLineCount(1);
    }

    @Test
    void aPassWithoutACheckSaysSo() throws IOException {
        folder.write("quiet.jsh", """
                TEST_CASE("empty") { for (int n : new int[0]) CHECK(n > 0); }
                TEST_CASE("asserts") { assert true; }
                TEST_CASE("names") { SECTION("at " + System.nanoTime()) { CHECK(true); } SECTION("and " + System.nanoTime()) { } }""");

        assertThat(folder.test("@/quiet.jsh").out())
                .contains("PASS empty\n    nothing was checked\nPASS asserts\nPASS names\n");
    }

    @Test
    void theTestsOfAnyEngineOfThePlatformRun() throws IOException {
        folder.notebook("properties.ipynb", "%maven net.jqwik:jqwik:1.9.3", """
                %%test
                import net.jqwik.api.*;
                class Helper implements Runnable { public void run() {} }
                class Laws {
                    @Property boolean small(@ForAll int n) { return n < 100; }
                    @Example boolean holds() { return true; }
                }""");

        assertThat(folder.test("@/properties.ipynb").rows()).containsExactly("FAIL Laws.small", "PASS Laws.holds");
    }

    @Test
    void aReportThatCannotBeWrittenIsNoSuccess() {
        PrintWriter closed = new PrintWriter(Writer.nullWriter());
        closed.close();
        StringWriter err = new StringWriter();

        assertThat(new TestSubcommand().executeOn(List.of(folder.path().toString()), closed, new PrintWriter(err)))
                .isEqualTo(2);
        assertThat(err.toString()).contains("could not write to standard output");
    }
}
