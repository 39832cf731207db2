package litmus.internal.teaching;

import static litmus.internal.teaching.FeedbackPages.feedback;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import litmus.internal.command.Folder;
import litmus.internal.workerclient.CoverageAgent;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.util.ClearSystemProperty;
import picocli.CommandLine;

@ClearSystemProperty(key = CoverageAgent.PROPERTY)
class NbgraderMasterTest {
    /** {@code role} has nbgrader's flags that are set, and "text" for a Markdown cell. */
    private record Cell(String id, String role, double points, String source) {}

    private static final List<Cell> MASTER = List.of(
            new Cell(
                    "given",
                    "locked",
                    0,
                    "List<Integer> marks = new ArrayList<>();\nmarks.add(3);\nint limit() { return 10; }"),
            new Cell(
                    "twice", "solution", 0, "int twice(int n) {\n// BEGIN SOLUTION\nreturn 2 * n;\n// END SOLUTION\n}"),
            new Cell("asserts", "grade locked", 2, """
                    int calls = 0;
                    List.of(1, 2).forEach(n -> calls++);
                    assert twice(2) == 4 : "two";
                    var six = twice(3);
                    // BEGIN HIDDEN TESTS
                    assert twice(31337) == 62674 : "secret";
                    // END HIDDEN TESTS"""),
            new Cell("loose", "grade locked", 0.5, "CHECK(six == 6);\nCHECK(calls == 2)"),
            new Cell("room", "solution", 0, "int room() { return limit() - marks.size(); }"),
            new Cell("queue", "locked", 0, "Deque<Integer> queue = new ArrayDeque<>();\nqueue.add(9);"),
            new Cell("state", "grade locked", 3, "assert room() == queue.pop();\nassert queue.isEmpty();"),
            new Cell(
                    "hidden",
                    "grade locked",
                    1,
                    "// BEGIN HIDDEN TESTS\nassert room() > 0; // secret\n// END HIDDEN TESTS"),
            new Cell("one", "grade locked", 4, "%%test \"named\"\nCHECK(twice(5) == 10);"),
            new Cell("two", "grade locked", 5, """
                    TEST_CASE("zero") { CHECK(twice(0) == 0); }
                    TEST_CASE("rule") { CHECK_CODE("twice", doesNotUse("Math.*")); }"""),
            new Cell("style", "grade solution", 6, "int neat() { return 1; } // secret"),
            new Cell("why", "grade solution text", 7, "It is a secret."),
            new Cell(
                    "plot",
                    "task locked text",
                    8,
                    "Draw it.\n=== BEGIN MARK SCHEME ===\nsecret\n=== END MARK SCHEME ==="));

    private Folder folder;

    @BeforeEach
    void open(@TempDir Path path) {
        folder = new Folder(path);
    }

    private void write(String name, List<Cell> cells) throws IOException {
        ObjectNode notebook = new ObjectMapper().createObjectNode().put("nbformat", 4);
        ArrayNode all = notebook.putArray("cells");
        for (Cell cell : cells) {
            ObjectNode metadata = all.addObject()
                    .put("cell_type", cell.role().contains("text") ? "markdown" : "code")
                    .put("source", cell.source())
                    .putObject("metadata");
            if (!cell.id().isEmpty()) {
                ObjectNode fields = metadata.putObject("nbgrader")
                        .put("grade_id", cell.id())
                        .put("points", cell.points());
                List.of("grade", "solution", "locked", "task")
                        .forEach(flag -> fields.put(flag, cell.role().contains(flag)));
            }
        }
        folder.write(name, notebook.toString());
    }

    /** As nbgrader releases the master, with these cells rewritten by the student. */
    private static List<Cell> submission(Map<String, String> written) {
        return MASTER.stream()
                .map(cell -> {
                    String released = cell.source()
                            .replaceAll("(?s)(//|===) BEGIN (HIDDEN|MARK).*", "")
                            .replaceAll("(?s)// BEGIN SOLUTION.*END SOLUTION", "// YOUR CODE HERE");
                    boolean isCleared = cell.role().contains("solution") && !released.contains("YOUR CODE");
                    String source = written.getOrDefault(cell.id(), isCleared ? "// YOUR CODE HERE" : released);
                    return new Cell(cell.id(), cell.role(), cell.points(), source);
                })
                .toList();
    }

    private Folder.Result assign() {
        return folder.execute(
                new CommandLine(new AssignCommand()),
                new StringWriter(),
                "@/master.ipynb",
                "-o",
                "@/class/blank.ipynb");
    }

    private Folder.Result grade() {
        return folder.execute(
                new CommandLine(new GradeCommand()),
                new StringWriter(),
                "@/master.ipynb",
                "@/class",
                "--out",
                "@/out",
                "--no-sandbox");
    }

    @Test
    void eachGradedCellEarnsItsPointsAsAWhole() throws IOException {
        write("master.ipynb", MASTER);
        Folder.Result assigned = assign();
        assertThat(assigned.err()).isEmpty();
        assertThat(assigned.out()).contains("worth 15.5 in all", "3 questions by hand, worth 21 more");
        assertThat(folder.read("class/blank.ipynb")).doesNotContain("secret").contains("\"editable\": false");

        String room = "int room() { return limit() - marks.size(); }";
        List<Cell> right = new ArrayList<>(submission(Map.of(
                "twice",
                "int twice(int n) { return n + n; }",
                "room",
                room,
                "style",
                "int neat() { return 42; }",
                "given",
                "int limit() { return 0; }",
                "state",
                "assert false;")));
        right.add(new Cell("", "text", 0, "My own drawing."));
        write("class/right.ipynb", right);
        write(
                "class/fitted.ipynb",
                submission(Map.of(
                                "twice",
                                "int twice(int n) { return Math.min(2 * n, 10); }",
                                "room",
                                "int room() { return 1; }"))
                        .stream()
                        .map(cell -> new Cell("", cell.role(), 0, cell.source()))
                        .toList());
        write("class/released.ipynb", submission(Map.of("room", room)));

        Folder.Result graded = grade();
        assertThat(graded.status()).as(graded.err()).isZero();
        assertThat(folder.read("out/grades.csv").lines().map(line -> line.replaceFirst(".*[/\\\\]", "")))
                .containsExactly(
                        "\uFEFFsubmission,score,max_score,asserts,loose,state,hidden,named,zero,rule,two",
                        "blank.ipynb,0,36.5,0,0,0,0,0,0,0,0",
                        "fitted.ipynb,5.5,36.5,0,0.5,0,1,4,0,0,0",
                        "released.ipynb,4,36.5,0,0,3,1,0,0,0,0",
                        "right.ipynb,15.5,36.5,2,0.5,3,1,4,0,0,5");
        assertThat(feedback(folder, "fitted"))
                .contains("fails with the hidden checks", "uses java.lang.Math", "AssertionError")
                .doesNotContain("secret", "31337", "Errors in");
        assertThat(feedback(folder, "right")).doesNotContain("Errors in");
        assertThat(feedback(folder, "released")).contains("missing return statement");
        assertThat(feedback(folder, "blank")).contains("not written yet");
        assertThat(folder.read("out/answers.html")).contains("return 42;", "My own drawing.");
    }

    @Test
    void aGradedCellJudgesTheAnswersAboveItAndNeverPassesOnAStub() throws IOException {
        Function<List<String>, List<Cell>> answering = answers -> List.of(
                new Cell("a", "solution", 0, answers.get(0)),
                new Cell("first", "grade locked", 1, "assert result == 1;"),
                new Cell("b", "solution", 0, answers.get(1)),
                new Cell("second", "grade locked", 2, "assert result.equals(\"two\");"),
                new Cell("c", "solution", 0, answers.get(2)),
                new Cell("third", "grade locked", 4, "assert result.equals(\"two!\");"),
                new Cell("d", "solution", 0, answers.get(3)),
                new Cell("kept", "grade locked", 8, "boolean yes = odd(2);\nassert !yes;"),
                new Cell("unset", "grade locked", 8, "assert none == 0;"),
                new Cell("copied", "grade locked", 8, "int copy = none;\nassert copy == 0;"),
                new Cell("caught", "grade locked", 8, "try { odd(-1); } catch (Throwable expected) {}"));
        String right = "boolean odd(int n) { return n % 2 != 0; }\nint none = 0;";
        String stubs = "boolean odd(int n) { throw NOT_WRITTEN_YET(); }\nint none = TODO();";
        write(
                "master.ipynb",
                answering.apply(List.of("int result = 1;", "var result = \"two\";", "result += '!';", right)));
        write("class/ann.ipynb", answering.apply(List.of("int result = 1;", "var result = \"two!\";", "", stubs)));
        Folder.Result graded = grade();
        assertThat(graded.status()).as(graded.err()).isZero();
        assertThat(folder.read("out/grades.csv"))
                .contains("max_score,first,second,third", "ann.ipynb,5,39,1,0,4,0,0,0,0");
    }

    @Test
    void aCellThatCannotBeScoredIsRefused() throws IOException {
        write("master.ipynb", List.of(MASTER.get(1), new Cell("t", "grade", 2, "double score = twice(1) / 2;\nscore")));
        assertThat(assign().err()).contains("cell 2, line 2", "partial credit");
        write(
                "master.ipynb",
                List.of(
                        MASTER.get(1),
                        new Cell("text", "grade", 1, "var text = \"got \" + twice(1);\ntext"),
                        new Cell("t", "grade", 2, "assert true;\nMath.min(2, twice(1));")));
        write("class/ann.ipynb", List.of());
        for (Folder.Result refused : List.of(assign(), grade())) {
            assertThat(refused.err()).contains("cell 3, line 2", "partial credit");
        }
        write("master.ipynb", List.of(MASTER.get(1), new Cell("t", "grade", -1, "assert true;")));
        assertThat(assign().err()).contains("cell 2, line 1", "points");
    }
}
