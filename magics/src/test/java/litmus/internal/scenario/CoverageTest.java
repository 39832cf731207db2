package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import litmus.result.TestResult;
import litmus.session.Event;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CoverageTest {
    private static final String SIGN = """
            int sign(int n) {
                if (n > 0) return 1;
                if (n < 0) {
                    return -1;
                }
                return 0;
            }""";

    @TempDir
    Path folder;

    private static List<String> gutter(PageDriver page, String cell) {
        return page.page().cells().get(cell).coverage().stream()
                .map(mark -> (mark.line().number() + mark.line().state().mark() + " "
                                        + mark.line().testNames(9))
                                .strip()
                        + (mark.isOld() ? " (old)" : ""))
                .toList();
    }

    @Test
    void onlyWhatTestsRunCountsAndNothingIsRepeatedOutside() throws Exception {
        try (SessionDriver driver = new SessionDriver(
                SessionOptions.builder().directory(folder).audience(SessionOptions.Audience.PROMPT))) {
            driver.run(SIGN).ok();
            driver.run("""
                    var seen = new ArrayList<Integer>();
                    seen.add(sign(0));
                    void expectUp(int n) {
                        int sign = sign(n);
                        CHECK(sign == 1 && n > 0);
                    }""").ok();
            driver.run("""
                    %%test
                    int helper() { return 5; }
                    TEST_CASE("up <b>") { seen.add(1); expectUp(helper()); }
                    TEST_CASE("down") { Files.writeString(Path.of("out"), "" + sign(-1)); }""").ok();
            Files.delete(folder.resolve("out"));
            List<TestResult> before = driver.session.results();

            SessionDriver.Ran shown = driver.run("%coverage").ok();
            assertThat(shown.text()).isEqualTo("""
                    cell 1: 1 of 4 lines (25%), 1 of 4 branches (25%)
                         1  int sign(int n) {
                    ~    2      if (n > 0) return 1;  // 1 of 2 branches; up <b>
                    -    3      if (n < 0) {          // never run
                    -    4          return -1;        // never run
                         5      }
                    -    6      return 0;             // never run
                         7  }

                    cell 2: 2 of 2 lines (100%), no branches
                         3  void expectUp(int n) {
                    +    4      int sign = sign(n);         // up <b>
                         5      CHECK(sign == 1 && n > 0);
                    +    6  }                               // up <b>

                    Coverage: 3 of 6 lines (50%), 1 of 4 branches (25%)
                    "down" is not counted: it writes a file.
                    """);
            assertThat(shown.all(Event.Display.class).get(0).data().get("text/html"))
                    .contains("up &lt;b&gt;", "n &lt; 0")
                    .doesNotContain("up <b>");
            assertThat(driver.session.results()).isEqualTo(before);
            assertThat(driver.run("seen").text()).isEqualTo("[0, 1]\n");
            assertThat(folder.resolve("out")).doesNotExist();

            driver.run("%tests down\nsign(0);").ok();
            assertThat(driver.run("%coverage sign").ok().text())
                    .contains("2 of 2 branches; down, up <b>", "Coverage: 3 of 4 lines (75%)")
                    .doesNotContain("expectUp", "not counted");
            assertThat(driver.run("%coverage helper").text()).contains("No code that coverage counts is named helper.");
        }
    }

    @Test
    void theGuttersFollowEditsAndRuns() {
        try (PageDriver page = new PageDriver()
                .with(
                        "sign", SIGN,
                        "values",
                                "enum Side { LEFT }\njava.util.function.IntSupplier one = () -> 1;\nvar two = new Object() {\n int get() { return 2; }\n};\nSide.LEFT",
                        "up", "TEST_CASE(\"up\") { CHECK(sign(one.getAsInt()) == 1); }")) {
            assertThat(gutter(page, "sign")).isEmpty();
            page.with("ask", "%coverage");
            assertThat(gutter(page, "sign")).containsExactly("2~ up", "3-", "4-", "6-");

            page.with("down", "TEST_CASE(\"down\") { CHECK(sign(-1) == -1); CHECK(Side.LEFT != null); }");
            assertThat(gutter(page, "sign")).containsExactly("2+ down, up", "3~ down", "4+ down", "6-");
            assertThat(gutter(page, "values")).containsExactly("1+ down", "2+ up", "4-");
            page.run("values");
            assertThat(gutter(page, "values")).containsExactly("1+ down", "2+ up", "4-");

            page.edit("sign", "// The sign.\n" + SIGN);
            assertThat(gutter(page, "sign")).isEmpty();
            page.run("sign");
            page.with("overload", "int sign(String text) { return 0; }");
            assertThat(gutter(page, "sign")).containsExactly("3+ down, up", "4~ down", "5+ down", "7-");
            assertThat(gutter(page, "overload")).containsExactly("1-");

            page.editAndRun(
                            "overload",
                            "int sign(String text) {\n return new Object() { int n; }.n;\n}\nvar n = new Object() {}.hashCode();")
                    .ok();
            page.editAndRun("overload", "int sign(String text) { return 0;\n\n}\nvar n = 1;")
                    .ok();
            assertThat(gutter(page, "overload")).containsExactly("1-");

            page.edit("down", "TEST_CASE(\"down\") {}");
            assertThat(gutter(page, "sign")).contains("5+ down (old)", "7- (old)");
            page.delete("down");
            assertThat(gutter(page, "sign")).containsExactly("3~ up", "4-", "5-", "7-");

            // The variable's lambda is compiled again for the replay.
            page.with(
                    "box",
                    "class Box { int n = 1; }",
                    "lambda",
                    "int first;\njava.util.function.IntSupplier boxed = () -> new Box().n;",
                    "hooks",
                    "EXO_SETUP({ return sign(0) == 0; });\nEXO_TEST(boxes, { return boxed.getAsInt() == 1; });");
            page.editAndRun("box", "class Box { int m, n = 1; }").ok();
            assertThat(gutter(page, "lambda")).containsExactly("2+ boxes");
            assertThat(gutter(page, "sign")).contains("7+ boxes");

            page.editAndRun("ask", "%coverage --off");
            assertThat(gutter(page, "sign")).isEmpty();
        }
    }

    @Test
    void testsThatRanSideBySideAreMeasuredAgainOrNotNamed() {
        try (PageDriver page = new PageDriver().with("sign", SIGN, "ask", "%coverage", "tests", """
                TEST_CASE("up") { CHECK(sign(1) == 1); Thread.sleep(100); }
                TEST_CASE("down") { CHECK(sign(-1) == -1); Thread.sleep(100); }
                TEST_CASE("zero", "[!once]") { CHECK(sign(0) == 0); Thread.sleep(100); }""")) {
            page.with("together", "%tests --parallel");
            assertThat(gutter(page, "sign")).containsExactly("2+ down, up", "3+ down", "4+ down", "6+");
        }
    }

    @Test
    void aVariablesLambdaCountsWhateverBecomesOfItsTypes() {
        try (PageDriver page = new PageDriver()
                .with(
                        "step", "record Step(int size) {}",
                        "used", "Function<Step, Object> twice = step -> step.size() * 2;",
                        "unused", "Function<Step, Object> half = step -> step.size() / 2;",
                        "plain", "Supplier<Object> first = () -> new Step(1).size() + 1;",
                        "test", "TEST_CASE(\"steps\") { CHECK(twice.apply(new Step(1)).equals(first.get())); }",
                        "ask", "%coverage")) {
            page.editAndRun("step", "record Step(long size) {}").ok();
            assertThat(gutter(page, "used")).containsExactly("1+ steps");
            assertThat(gutter(page, "unused")).containsExactly("1-");
            assertThat(gutter(page, "plain")).containsExactly("1+ steps");
        }
    }
}
