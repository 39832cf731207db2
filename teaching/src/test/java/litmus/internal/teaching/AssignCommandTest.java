package litmus.internal.teaching;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import litmus.internal.command.Folder;
import litmus.internal.command.RunCommand;
import litmus.internal.notebook.Notebook;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.workerclient.CoverageAgent;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.util.ClearSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

@ClearSystemProperty(key = CoverageAgent.PROPERTY)
class AssignCommandTest {
    /** Each solution holds the word secret, and {@code <<} and {@code >>} stand for its markers. */
    private static final List<String> SHAPES = List.of("""
            int body(int n) {
                <<
                int secret = n;
                return secret;
                >>
            }
            int middle(int[] numbers) {
                <<
                var total = 0;
                for (int secret : numbers) total += secret;
                >>
                return total;
            }
            int assigns(int n) {
                int result;
                <<
                result = n; // secret
                >>
                return result;
            }
            int branch(int n) {
                if (n > 0) {
                    <<
                    return 1; // secret
                    >>
                } else {
                    <<
                    n = "secret".length();
                    >>
                    return n;
                }
            }
            int cases(int n) {
                return switch (n) {
                    case 0 -> 0;
                    <<
                    case 1 -> "secret".length();
                    default -> 2;
                    >>
                };
            }
            int value(int n) {
                return Math.max(n,
                    <<
                    "secret".length()
                    >>
                );
            }
            IntUnaryOperator lambda = n -> {
                <<
                return n; // secret
                >>
            };""", """
            <<
            import java.util.concurrent.atomic.AtomicInteger;
            /** The secret way. */
            int secretHelper() { return new AtomicInteger(1).get(); }
            int whole(int n) throws IOException { return secretHelper(); }
            var answer = List.of("secret");
            >>""", """
            <<
            interface Shape { double area(); }
            enum Side { LEFT("secret"), SECRET(""); Side(String secret) {} }
            record Point(int x, int y) {}
            abstract class Named { final String name; Named(String name) { this.name = name; } }
            class Square extends Named implements Shape {
                private final int secret;
                Square(int side) { super("secret"); secret = side; }
                @Override public double area() { return secretly(); }
                private double secretly() { return secret * secret; }
            }
            >>""", """
            class Counter {
                private final int step;
                Counter(int step) {
                    <<
                    this.step = step; // secret
                    >>
                }
                int twice() { return next() + next(); }
                <<
                private int secret;
                private int next() { return secret += step; }
                >>
            }""", """
            %%test
            TEST_CASE("body") { CHECK(body(1) == 1); }
            TEST_CASE("middle") { CHECK(middle(new int[0]) == 0); }
            TEST_CASE("assigns") { CHECK(assigns(1) == 1); }
            TEST_CASE("branch") { CHECK(branch(-1) == 6); }
            TEST_CASE("cases") { CHECK(cases(1) == 6); }
            TEST_CASE("value") { CHECK(value(7) == 7); }
            TEST_CASE("lambda") { CHECK(lambda.applyAsInt(1) == 1); }
            TEST_CASE("whole") { CHECK(whole(1) == 1); }
            TEST_CASE("answer") { CHECK(answer.size() == 1); }
            TEST_CASE("record") { CHECK(new Point(1, 2).x() == 1); }
            TEST_CASE("class") { CHECK(new Square(2).area() == 4 && Side.LEFT != null); }
            TEST_CASE("members") { CHECK(new Counter(1).twice() == 3); }
            TEST_CASE("own test") {
                <<
                CHECK(body(2) == 2); // secret
                >>
            }
            // BEGIN HIDDEN TESTS
            TEST_CASE("secret") { CHECK(body(3) == 3); }
            // END HIDDEN TESTS""", """
            %%test "secret too"
            // BEGIN HIDDEN TESTS
            CHECK(body(4) == 4);
            // END HIDDEN TESTS""");

    private static final String TWICE =
            "int twice(int n) {\n// BEGIN SOLUTION\nreturn 2 * n; // secret\n// END SOLUTION\n}";
    private static final String TEST = "%%test \"twice\"\nCHECK(twice(2) == 4);";

    private Folder folder;

    @BeforeEach
    void open(@TempDir Path path) {
        folder = new Folder(path);
    }

    private Folder.Result assign(String master, String handout) {
        return folder.execute(
                new CommandLine(new AssignCommand()), new StringWriter(), "@/" + master, "-o", "@/" + handout);
    }

    @Test
    void everyShapeOfSolutionBecomesAStubThatSaysNotWrittenYet() throws IOException {
        folder.notebook(
                "master.ipynb",
                SHAPES.stream()
                        .map(cell -> cell.replace("<<", "// BEGIN SOLUTION").replace(">>", "// END SOLUTION"))
                        .toArray(String[]::new));
        Folder.Result result = assign("master.ipynb", "new/handout.ipynb");
        assertThat(result.err()).isEmpty();
        assertThat(result.out()).as("all but the student's own test").contains("14 tests");
        assertThat(folder.read("new/handout.ipynb"))
                .doesNotContainIgnoringCase("secret")
                .doesNotContain("Atomic", "BEGIN");
        assertThat(folder.test("@/new", "-r", "json").json().get("tests"))
                .hasSize(13)
                .allSatisfy(test -> assertThat(test.toString())
                        .contains("not written yet")
                        .doesNotContain("CompileError", "\"status\":\"passed"));
    }

    @Test
    void whatOnlySolutionsUseGoesAndEveryConstructorCompiles() throws IOException {
        String master = """
                ```java
                /* A Node is a good idea. */
                class Bag {
                    private int given;
                    <<
                    private int count, kept;
                    static class Node { Node link; }
                    private Node first;
                    int size(Node from) { return from == null ? 0 : 1 + size(from.link); }
                    private void grow() { count++; }
                    Bag(Node start, int unused) {}
                    Bag() {}
                    >>
                    void add(int count) {
                        given += count + kept;
                        <<
                        first = new Node();
                        grow();
                        >>
                    }
                    int size() {
                        <<
                        return size(first);
                        >>
                    }
                }
                <<
                int sum(int[] all) { return sum(all, 0); }
                int sum(int[] all, int from) { return from == all.length ? 0 : all[from] + sum(all, from + 1); }
                int total = 0;
                int helper() { return 1; }
                class Oops extends RuntimeException { Oops(String m) { super(m); } }
                class Lost extends UncheckedIOException { Lost() { this("x"); } private Lost(String m) { super(m, new IOException()); } }
                class Two { Two(String text) {} Two(Integer number) {} }
                class Heir extends Two { Heir(int n) { super(String.valueOf(n)); } Heir(String s) { super(s); } }
                record Span(int from, int to) { Span { if (from > to) throw new Oops("x"); } Span(String a, String b) { this(0, 1); } }
                >>
                class Worse extends Exception {
                    Worse(String m) {
                        <<
                        super(m);
                        >>
                    }
                    Worse(Throwable cause) {
                        super(
                            <<
                            cause
                            >>
                        );
                    }
                }
                class Fixed {
                    Fixed() {
                        <<
                        this(1);
                        >>
                        System.out.print(width);
                    }
                    Fixed(int n) {
                        <<
                        width = n;
                        >>
                        height = width;
                    }
                    private final int width, height;
                }
                class Only {
                    private final int value;
                    static Only make() { return new Only(1); }
                    <<
                    private Only(int value) { this.value = value; }
                    >>
                }
                class Table {
                    static final int[] CELLS;
                    <<
                    static { CELLS = new int[1]; }
                    >>
                }
                record Range(int low, int high) {
                    Range {
                        <<
                        if (low > high) throw new IllegalArgumentException();
                        >>
                    }
                    <<
                    Range(int both) { this(both, both); }
                    >>
                }
                enum Coin {
                    PENNY(1);
                    final int cents;
                    <<
                    Coin(int cents) { this.cents = cents; }
                    >>
                }
                ```

                ```java
                %%test
                TEST_CASE("a helper may grow") { int total = new Bag().size(); int first = total; CHECK(first == 0); }
                TEST_CASE("sum") { CHECK(sum(new int[0]) == 0); CHECK_CODE("sum", isRecursive()); }
                TEST_CASE("oops") { CHECK(new Oops("a").getMessage().equals("a")); }
                TEST_CASE("others") { CHECK(new Lost() != null && new Heir(1) != null && new Span("a", "b").to() == 1); }
                ```
                """;
        folder.write("master.md", master.replace("<<", "// BEGIN SOLUTION").replace(">>", "// END SOLUTION"));
        assertThat(assign("master.md", "handout.md").err()).isEmpty();
        assertThat(folder.read("handout.md").split("%%test", -1)[0].replace("A Node is", ""))
                .contains(
                        "private int given;",
                        "private int kept;",
                        "int sum(int[] all) {",
                        "Oops(String m) {",
                        "Bag() {")
                .doesNotContain(
                        "Node", "int count,", "grow", "int from) {", "total", "helper", "super(m)", "private Lost");
    }

    @Test
    void thePointsBarCountsOnlyWhatIsGraded() throws IOException {
        folder.notebook(
                "master.ipynb",
                TWICE,
                """
                %%test
                TEST_CASE("given \\"one\\"", "[!points=3]") { CHECK(true); }
                TEST_CASE("untagged") { CHECK(twice(1) == 2); }
                TEST_CASE("yours", "[!points=2]") {
                    // BEGIN SOLUTION
                    CHECK(twice(0) == 0);
                    // END SOLUTION
                }
                // BEGIN HIDDEN TESTS
                TEST_CASE("secret") { CHECK(twice(2) == 4); }
                // END HIDDEN TESTS""",
                "%%test \"whole\" [!points=3]\nCHECK(twice(3) == 6);",
                "%%tspec\n$ echo hi\nhi");
        assertThat(assign("master.ipynb", "handout.ipynb").out())
                .contains("worth 9 in all", "students write it: \"yours\" (cell 2, line 4)", "its 2 points");
        assertThat(folder.read("handout.ipynb")).doesNotContain("secret");

        List<String> cells = new ArrayList<>();
        Notebook.read(folder.path().resolve("handout.ipynb")).cells().forEach(cell -> cells.add(cell.source()));
        cells.add(cells.get(2).replaceFirst("whole", "copied"));
        cells.set(1, cells.get(1) + "\nTEST_CASE(\"added\") { CHECK(true); }");
        cells.addAll(List.of("TEST_CASE(\"mine\", \"[!points=5]\") { CHECK(true); }", "%tests"));
        Path worked = folder.notebook("worked.ipynb", cells.toArray(String[]::new));
        folder.execute(new CommandLine(new RunCommand()), new StringWriter(), "@/worked.ipynb", "--in-place");
        assertThat(Files.readString(worked)).contains("] 4 of 8 points");
    }

    @Test
    void nothingElseInTheFileKeepsASolution() throws IOException {
        folder.write("master.ipynb", """
                {"nbformat": 4, "nbformat_minor": 4, "metadata": {"widgets": {"state": "secret"}}, "cells": [
                  {"cell_type": "code", "source": "int twice(int n) { return 2 * n; } // secret", "execution_count": 3,
                   "metadata": {"nbgrader": {"solution": true, "grade_id": "twice", "checksum": "secret"}, "old": "secret"},
                   "outputs": [{"output_type": "stream", "name": "stdout", "text": "secret"}]},
                  {"cell_type": "code", "source": "%%test \\"twice\\"\\nCHECK(twice(2) == 4);", "metadata": {"tags": ["kept"]}},
                  {"cell_type": "markdown", "source": "secret", "metadata": {"nbgrader": {"solution": true}}},
                  {"cell_type": "markdown", "metadata": {},
                   "source": "Why? ![](attachment:a.png)\\n<!-- BEGIN SOLUTION -->\\n![](attachment:b.png)\\n<!-- END SOLUTION -->\\n=== BEGIN MARK SCHEME ===\\nsecret\\n=== END MARK SCHEME ===",
                   "attachments": {"a.png": {"image/png": "shown"}, "b.png": {"image/png": "secret"}}}]}""");
        assertThat(assign("master.ipynb", "handout.ipynb").status()).isZero();
        assertThat(folder.read("handout.ipynb"))
                .doesNotContain("secret", "2 * n")
                .contains("kept", "shown", "grade_id");
        assertThat(Notebook.read(folder.path().resolve("handout.ipynb")).cells())
                .extracting(NotebookCell::source)
                .containsExactly(
                        "int twice(int n) {\n    // YOUR CODE HERE\n    throw NOT_WRITTEN_YET();\n}",
                        TEST,
                        "YOUR ANSWER HERE",
                        "Why? ![](attachment:a.png)\nYOUR ANSWER HERE");
        assertThat(assign("master.ipynb", "handout.ipynb").status())
                .as("a handout may be replaced")
                .isZero();
    }

    @Test
    void markdownStaysMarkdownWithItsLineEnds() throws IOException {
        String master = "# Twice\n\n```java\n" + TWICE
                + "\n```\n\nWhy?\nBEGIN SOLUTION\nsecret\nEND SOLUTION\n\n```java\n" + TEST + "\n```\n";
        folder.write("master.md", master.replace("\n", "\r\n"));
        assertThat(assign("master.md", "handout.md").out()).contains("1 test, worth 1 ");
        String handout =
                "# Twice\n\n```java\nint twice(int n) {\n// YOUR CODE HERE\nthrow NOT_WRITTEN_YET();\n}\n```\n\n"
                        + "Why?\nYOUR ANSWER HERE\n\n```java\n" + TEST + "\n```\n";
        assertThat(folder.read("handout.md")).isEqualTo(handout.replace("\n", "\r\n"));
    }

    @Test
    void aRedMasterOrAHandoutThatCannotCompileIsNotWritten() throws IOException {
        folder.notebook("red.ipynb", TWICE.replace("2 * n", "n"), TEST);
        Folder.Result red = assign("red.ipynb", "handout.ipynb");
        assertThat(red.status()).isEqualTo(1);
        assertThat(red.err()).contains("FAIL twice");
        folder.notebook(
                "needs.ipynb",
                TWICE,
                "// BEGIN HIDDEN TESTS\nint four() { return 4; }\n// END HIDDEN TESTS",
                TEST.replace("4", "four()"));
        assertThat(assign("needs.ipynb", "handout.ipynb").err()).contains("would not compile", "needs method four");
        assertThat(folder.path().resolve("handout.ipynb")).doesNotExist();
    }

    @Test
    void noMasterIsOverwrittenAndNoneIsHandedOutWhole() throws IOException {
        Path master = folder.notebook("master.ipynb", TWICE, TEST);
        String text = folder.read("master.ipynb");
        Files.createSymbolicLink(master.resolveSibling("link.ipynb"), master);
        folder.write("other.ipynb", text);
        folder.notebook("unmarked.ipynb", "int twice(int n) { return 2 * n; }", TEST);
        assertThat(assign("master.ipynb", "link.ipynb").err()).contains("the master itself");
        assertThat(assign("master.ipynb", "other.ipynb").err()).contains("holds solutions");
        assertThat(assign("master.ipynb", "handout.md").err()).contains("must end in .ipynb.");
        assertThat(assign("unmarked.ipynb", "handout.ipynb").err()).contains("no solution is marked");
        assertThat(List.of(folder.read("master.ipynb"), folder.read("other.ipynb")))
                .containsOnly(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"source\": \"// begin solution\\nint n;\\n// end solution\"",
                "\"source\": \"// BEGIN SOLUTON\\nint n;\"",
                "\"source\": \"// BEGIN HIDDEN TESTS\\nint n;\\n// END HIDDEN TESTS\"",
                "\"source\": \"int n;\", \"metadata\": {\"nbgrader\": {\"solution\": true}}"
            })
    void anotherMasterIsKeptHoweverItIsMarked(String fields) throws IOException {
        folder.notebook("master.ipynb", TWICE, TEST);
        String other = "{\"nbformat\": 4, \"cells\": [{\"cell_type\": \"code\", " + fields + "}]}";
        folder.write("other.ipynb", other);

        assertThat(assign("master.ipynb", "other.ipynb").err()).containsAnyOf("holds solutions", "almost a marker");
        assertThat(folder.read("other.ipynb")).isEqualTo(other);
    }
}
