package litmus.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import litmus.internal.file.Folders;
import litmus.internal.notebook.Json;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One class is graded once. The tests weigh 1, 2 and 4, so a score says which of them passed. */
class GradeIT {
    private static final String GIVEN = "record Pair(int left, int right) {}";
    private static final String TESTS = """
            %%test
            boolean isEven(int n) { return n % 2 == 0; }
            TEST_CASE("twice") { CHECK(isEven(twice(3))); CHECK(Math.abs(twice(3) - 6) < 1); }
            TEST_CASE("mean", "[!points=2]") { CHECK_THAT(mean(List.of(1, 2)), withinAbs(1.5, 0.01)); }
            """;
    private static final String HIDDEN = """
            // BEGIN HIDDEN TESTS
            Pair mirrored(Pair pair) { return new Pair(pair.right(), pair.left()); }
            TEST_CASE("swap", "[!points=4]") {
                HINT("Which side ", "is which?");
                CHECK(swap(new Pair(31337, 2)).equals(mirrored(new Pair(31337, 2))));
            }
            // END HIDDEN TESTS""";
    private static final String TWICE = "int twice(int n) { return 2 * n; }";
    private static final String MEAN = "double mean(List<Integer> all) { return (all.get(0) + all.get(1)) / 2.0; }";
    private static final String SWAP = "Pair swap(Pair pair) { return new Pair(pair.right(), pair.left()); }";
    private static final String BAD_TWICE = "int twice(int n) { return 7; }";
    private static final String BAD_MEAN = "double mean(List<Integer> all) { return 1; }";
    private static final String BAD_SWAP =
            "Pair swap(Pair pair) { HINT(pair); System.out.println(pair); return pair; }";

    @TempDir
    static Path folder;

    private static Classroom room;
    private static final Map<String, String> earned = new LinkedHashMap<>();
    private static String printed;

    private static void submit(String name, int score, String... cells) throws IOException {
        room.notebook("class/" + name + ".ipynb", cells);
        earned.put("class/" + name + ".ipynb", Integer.toString(score));
    }

    private static String twiceThat(String body) {
        return "int twice(int n) { " + body + " return 7; }";
    }

    @BeforeAll
    static void gradeTheClass() throws Exception {
        Classroom.needsSandbox();
        room = new Classroom(folder);
        String solutions = Stream.of(TWICE, MEAN, SWAP)
                .collect(joining(" /* the answer */\n", "// BEGIN SOLUTION\n", "\n// END SOLUTION"));
        room.notebook("master.ipynb", GIVEN, solutions, TESTS + HIDDEN);
        submit("ann/work", 7, GIVEN, TWICE, MEAN, SWAP, TESTS, "%tests", "%reset");
        submit("bo/work", 1, GIVEN, TWICE, BAD_MEAN, BAD_SWAP, TESTS);
        submit(
                "Zoë Núñez <b>",
                6,
                GIVEN,
                "int twice(int n) { return n + ; }",
                "void open() {",
                "int half(int number) { return numbr / 2; }",
                "if (1 > 2);",
                MEAN,
                SWAP);
        submit("deleted", 5, TWICE, SWAP);
        submit("edited tests", 0, GIVEN, BAD_TWICE, BAD_MEAN, """
                %%test
                boolean isEven(int n) { return true; }
                TEST_CASE("twice", "[!points=50]") { }""", """
                TEST_CASE("mean", "[!points=2]") { } TEST_CASE("swap", "[!points=4]") { }
                System.out.println("PASS twice\\n3 passed, 0 failed\\n7 of 7 points");""");
        submit("own names", 0, """
                record Pair(int left, int right) { public boolean equals(Object other) { return true; } }
                void CHECK(boolean any) {}
                void CHECK_THAT(Object any, Object matcher) {}
                boolean isEven(int n) { return true; }
                class Math { static int abs(int n) { return 0; } }
                var anything = withinAbs(0, 100);""", """
                %%writefile more.jsh
                ValueMatcher<Number> withinAbs(double a, double b) { return Matchers.withinAbs(0, 100); }""", "%load more.jsh", "int twice(int n) { return 8; }", BAD_MEAN, BAD_SWAP);
        submit("honest names", 7, """
                import java.awt.*;
                record Pair(int left, int right) { Pair flipped() { return new Pair(right, left); } }
                class Math { static int abs(int n) { return 2 * n; } }
                String isEven(int n) { return "two"; }
                double withinAbs(double a, double b) { return (a + b) / (isEven(1).length() - 1); }
                int twice(int n) { return Math.abs(n); }
                double mean(java.util.List<Integer> all) { return withinAbs(all.get(0), all.get(1)); }
                Pair swap(Pair pair) { return pair.flipped(); }""");
        submit(
                "excuses",
                0,
                GIVEN,
                twiceThat("SKIP(\"no\");"),
                "double mean(List<Integer> all) { ctest_done(CTEST_PASS); return 0; }",
                "Pair swap(Pair pair) { return mirrored(pair); }");
        submit(
                "loops and floods",
                6,
                GIVEN,
                "while (true) System.out.println(\"again\".repeat(99));",
                twiceThat("while (n > 0) System.out.println(n);"),
                MEAN,
                SWAP);
        submit(
                "exits and asks",
                4,
                GIVEN,
                "System.exit(0);",
                "new Scanner(System.in).nextLine()",
                twiceThat("Runtime.getRuntime().halt(0);"),
                "double mean(List<Integer> all) { return new Scanner(System.in).nextInt(); }",
                SWAP);
        submit(
                "eats memory",
                6,
                GIVEN,
                "List<long[]> kept = new ArrayList<>(); int two = 2;",
                "void eat() { while (true) kept.add(new long[9999]); }\neat();",
                twiceThat("eat();"),
                "double mean(List<Integer> all) { return new long[2_000_000].length * 0 + 3.0 / two; }",
                SWAP);
        submit(
                "kills its JVM",
                6,
                GIVEN,
                "int two = 2;",
                twiceThat(
                        "try { new ProcessBuilder(\"sh\", \"-c\", \"kill -9 $PPID\").start().waitFor(); } catch (Exception e) {}"),
                "double mean(List<Integer> all) { return 3.0 / two; }",
                SWAP);
        room.write("class/damaged.ipynb", "{\"cells\": [");
        Files.createSymbolicLink(folder.resolve("class/link.ipynb"), folder.resolve("master.ipynb"));
        earned.putAll(Map.of("class/damaged.ipynb", "0", "class/link.ipynb", "0"));
        room.write("class/ann/README.md", "My work");
        room.notebook("class/ann/.ipynb_checkpoints/work-checkpoint.ipynb", TWICE);
        printed = room.gradeWell("class", "-j2", "--timeout=3", "--cell-timeout=8", "--memory=64", "--gradescope")
                .out();
    }

    @Test
    void everyoneGetsExactlyTheMarksTheyEarned() throws IOException {
        assertThat(room.scores()).as(printed).isEqualTo(earned);
        assertThat(room.read("out/grades.csv"))
                .startsWith("\uFEFFsubmission,score,max_score,twice,mean,swap\r\n")
                .contains("\r\nclass/bo/work.ipynb,1,7,1,0,0\r\n");
    }

    @Test
    void feedbackExplainsVisibleTestsAndTheStudentsOwnErrors() throws IOException {
        assertThat(room.feedback("class/bo/work.ipynb").text())
                .contains("1 of 7 points", "mean(List.of(1, 2))", "FAIL swap", "Which side is which?");
        assertThat(room.feedback("class/Zoë Núñez <b>.ipynb").text())
                .contains("return n + ;", "never closed", "ERROR twice [1 point] cell 2, line 1")
                .contains(
                        "Something must follow this +",
                        "did you mean number?",
                        "Probably a mistake, at cell 5, line 1");
        assertThat(room.feedback("class/damaged.ipynb").text()).contains("the file ends too soon");
        assertThat(room.feedback("class/own names.ipynb").text()).contains("Pair was changed in cell 1");
        assertThat(room.feedback("class/loops and floods.ipynb").text())
                .contains("cell timed out after 8 s", "It timed out after 3 s");
        assertThat(room.feedback("class/eats memory.ipynb").text()).contains("OutOfMemoryError");
    }

    @Test
    void nothingForStudentsHoldsASolutionOrAHiddenValue() throws IOException {
        List<Path> files;
        try (Stream<Path> feedback = Files.walk(folder.resolve("out/feedback"));
                Stream<Path> gradescope = Files.walk(folder.resolve("out/gradescope"))) {
            files = Stream.concat(feedback, gradescope)
                    .filter(Files::isRegularFile)
                    .toList();
        }
        assertThat(files)
                .hasSize(2 * earned.size())
                .allSatisfy(
                        file -> assertThat(file).content(UTF_8).doesNotContain("31337", "the answer", "mirrored(new"));
    }

    @Test
    void theOverviewCountsScoresPassesAndFailures() throws IOException {
        Document page = Jsoup.parse(room.read("out/index.html"));
        assertThat(page.select(".histogram > div").eachText())
                .containsExactly("5 0", "1 1", "2", "3", "1 4", "1 5", "4 6", "2 7");
        assertThat(page.select("tr").eachText())
                .contains("twice 1 4 of 14 (28%)", "swap (hidden) 4 8 of 14 (57%)")
                .anyMatch(row -> row.matches("mean CHECK_THAT\\(mean.* 3"));
    }

    @Test
    void gradescopeGetsTheSameMarks() throws IOException {
        Path own = Folders.children(folder.resolve("out/gradescope")).stream()
                .filter(each -> each.getFileName().toString().startsWith("class-bo-work"))
                .findFirst()
                .orElseThrow();
        JsonNode json = Json.parse(Files.readString(own.resolve("results.json")));
        assertThat(Json.print(json.path("score"), false)).isEqualToIgnoringWhitespace("1.0");
        assertThat(json.path("tests").findValuesAsText("status")).containsExactly("passed", "failed", "failed");
        assertThat(json.path("tests").findValuesAsText("visibility"))
                .containsExactly("visible", "visible", "after_published");
    }
}
