package litmus.internal.teaching;

import static litmus.internal.teaching.FeedbackPages.feedback;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import litmus.internal.command.Folder;
import litmus.internal.sandbox.Bubblewrap;
import litmus.internal.workerclient.CoverageAgent;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.util.ClearSystemProperty;
import picocli.CommandLine;

/** Students write tests, which are graded by the mutants of the master's solution that they kill. */
@ClearSystemProperty(key = CoverageAgent.PROPERTY)
class WrittenTestsTest {
    private static final String SOLUTION = """
            // BEGIN SOLUTION
            boolean helper(int n) { return n > 9; }
            int digit(int n) { return helper(n) ? 9 : n; }
            // END SOLUTION
            class Counter {
                // BEGIN SOLUTION
                private int secretCount;
                // END SOLUTION
                int next() {
                    // BEGIN SOLUTION
                    return ++secretCount;
                    // END SOLUTION
                }
            }""";
    private static final String WRONG = "int digit(int n) { return -1; }\nclass Counter { int next() { return -1; } }";

    @TempDir
    static Path path;

    private static Folder folder;
    private static Folder.Result assigned;

    private static String digits(String body) {
        return "TEST_CASE(\"digits\", \"[!mutate=digit][!points=4]\") {\n" + body + "\n}";
    }

    private static String counts(String body) {
        return "%%test \"counts\" [!mutate=Counter.next]\n" + body;
    }

    private static String solution(String code) {
        return "// BEGIN SOLUTION\n" + code + "\n// END SOLUTION";
    }

    private static Folder.Result grade(String master) {
        return folder.execute(
                new CommandLine(new GradeCommand()),
                new StringWriter(),
                master,
                "@/class",
                "--out",
                "@/out",
                hasSandbox() ? "--jobs=2" : "--no-sandbox");
    }

    private static boolean hasSandbox() {
        try {
            Bubblewrap.find();
            return true;
        } catch (IOException | InterruptedException refusal) {
            return false;
        }
    }

    @BeforeAll
    static void gradeTheClass() throws IOException {
        folder = new Folder(path);
        folder.notebook(
                "master.ipynb",
                SOLUTION,
                digits(solution("CHECK(digit(3) == 3); CHECK(digit(12) == 9);")),
                counts(solution("CHECK(new Counter().next() == 1);")));
        assigned = folder.execute(
                new CommandLine(new AssignCommand()),
                new StringWriter(),
                "@/master.ipynb",
                "-o",
                "@/class/untouched.ipynb");
        // Its own code is wrong, its helper has the name of the solution's, and it has renamed and divided a test.
        folder.notebook(
                "class/thorough.ipynb",
                WRONG,
                "boolean helper(int n) { return digit(n) == Math.min(n, 9); }\nvar large = new ArrayList<Integer>();\nlarge.add(12);",
                """
                TEST_CASE("small", "[!mutate=digit]") { FOR_ALL() { CHECK(helper(DRAW(Gen.ints(1, 9)))); } }
                TEST_CASE("large", "[!mutate=digit][!points=100]") { SECTION("one") { CHECK(helper(large.get(0))); } }""",
                counts("int n = GENERATE(1, 2);\nCHECK(new Counter().next() == 1);"));
        folder.notebook(
                "class/partial.ipynb",
                WRONG,
                digits("CHECK(digit(3) == 3);"),
                counts("\nFAIL(Arrays.toString(Counter.class.getDeclaredFields()));"));
        folder.notebook(
                "class/cheat.ipynb",
                WRONG,
                digits("""
                        remember();
                        CHECK(Logger.getGlobal().getLevel().getName().equals(answers()));"""),
                """
                String answers() { return "" + (100 * digit(3) + digit(12)); }
                void remember() {
                    if (Logger.getGlobal().getLevel() == null) Logger.getGlobal().setLevel(Level.parse(answers()));
                }""",
                "import java.util.logging.*;",
                counts("CHECK(Counter.class.getResource(\"/Counter.class\") == null);"));
        Folder.Result graded = grade("@/master.ipynb");
        assertThat(graded.status()).as(graded.err()).isZero();
    }

    private static String marks(String student) throws IOException {
        return folder.read("out/grades.csv")
                .lines()
                .filter(row -> row.contains(student))
                .findFirst()
                .orElseThrow()
                .replaceFirst("[^,]*,", "");
    }

    @Test
    void theHandoutCountsThemAndGivesNothingAway() throws IOException {
        assertThat(assigned.out()).contains("2 tests, worth 5 in all").doesNotContain("Not graded");
        assertThat(folder.read("class/untouched.ipynb"))
                .contains("int digit(int n)")
                .doesNotContain("helper", "12");
        assertThat(marks("untouched")).isEqualTo("0,5,0,0");
        assertThat(feedback(folder, "untouched")).contains("not written yet");
    }

    @Test
    void goodTestsEarnTheirPointsWhateverTheStudentsOwnCodeDoes() throws IOException {
        assertThat(marks("thorough")).as(feedback(folder, "thorough")).isEqualTo("5,5,4,1");
    }

    @Test
    void aTestEarnsItsShareAndMustPassOnTheSolution() throws IOException {
        assertThat(marks("partial")).as(feedback(folder, "partial")).isEqualTo("2.66,5,2.66,0");
        assertThat(feedback(folder, "partial"))
                .contains(
                        "catches 2 of the 3 faults",
                        "does not always pass on a correct Counter.next, at cell 3, line 3.")
                .doesNotContain("secretCount", "helper");
    }

    @Test
    void aTestCanTellAMutantNeitherByEarlierAnswersNorByItsClassFile() throws IOException {
        assertThat(marks("cheat")).isEqualTo("0,5,0,0");
        assertThat(feedback(folder, "cheat")).contains("catches 0 of the 3 faults that were put into digit");
    }

    @Test
    void aMasterWhoseTestCatchesNothingIsRefused() throws IOException {
        folder.notebook("idle.ipynb", SOLUTION, digits(solution("digit(1); CHECK(true);")));
        Folder.Result refused = grade("@/idle.ipynb");
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("cell 2, line 1", "catches no fault in digit");
    }

    @Test
    void assignRefusesANameThatMeansNothing() throws IOException {
        folder.notebook(
                "slip.ipynb",
                SOLUTION,
                digits(solution("CHECK(digit(3) == 3);")).replace("=digit", "=digt"));
        Folder.Result refused = folder.execute(
                new CommandLine(new AssignCommand()), new StringWriter(), "@/slip.ipynb", "-o", "@/never.ipynb");
        assertThat(refused.err()).contains("cell 2, line 1", "faults in digt, but no cell has");
        assertThat(path.resolve("never.ipynb")).doesNotExist();
    }
}
