package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import litmus.result.Status;
import litmus.result.TestResult;
import litmus.session.Event;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a grader that goes by a cell's outputs relies on. */
class FairMarksTest {
    private static final SessionDriver driver = new SessionDriver();

    @AfterAll
    static void close() {
        driver.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SKIP(\"no\");",
                "SKIP_CHECK(\"no\");",
                "try { EXO_SKIP(\"no\"); } catch (Throwable ignored) {}",
                "ctest_done(CTEST_SKIP);",
                "ctest_done(CTEST_PASS);",
                "if (true) throw new litmus.internal.stop.ControlSignal(\"\");"
            })
    void theCodeUnderTestCannotExcuseItself(String trick) {
        driver.run("%scope").ok();
        driver.run("int twice(int n) { " + trick + " return 0; }").ok();
        SessionDriver.Ran ran = driver.run("%%test \"twice\"\nCHECK(twice(2) == 4);");
        assertThat(ran.only().status().isRed()).as(ran.text()).isTrue();
        assertThat(ran.error()).isPresent();
    }

    @Test
    void aTestsOwnHelperOrFunctionCanSkipIt() {
        assertThat(driver.test("%%test\nvoid needsDisk() { SKIP(\"none\"); }\nTEST_CASE(\"disk\") { needsDisk(); }")
                        .status())
                .isEqualTo(Status.SKIPPED);
        driver.run("void later() { ctest_done(CTEST_SKIP); }").ok();
        assertThat(driver.test("CTEST_TEST_IS(CTEST_TEST_FUNC(later));").status())
                .isEqualTo(Status.SKIPPED);
    }

    @Test
    void aTestCellWithoutRowsHasNoValueEither() {
        assertThat(driver.run("%%test\nTEST_CASE(\"away\", \"[.]\") { }\n\"text\"")
                        .ok()
                        .all(Event.Value.class))
                .isEmpty();
    }

    @Test
    void aStubFailsEvenATestThatExpectsAnException() {
        driver.run("int root(int n) { throw NOT_WRITTEN_YET(); }").ok();
        TestResult result =
                driver.test("%%test \"negative\"\nCHECK_THROWS_AS(root(-1), Throwable); CHECK(root(4) == 2);");
        assertThat(result.status()).isEqualTo(Status.FAILED);
        assertThat(result.failures())
                .singleElement()
                .satisfies(failure -> assertThat(failure.message()).isEqualTo("not written yet"));
    }

    @Test
    void aVariablesStubHoldsUpOnlyItsTests() {
        assertThat(driver.run("answer", "int answer = TODO();\n6 * 7").value()).isEqualTo("42");
        TestResult result = driver.test("%%test \"zero\"\nCHECK(answer == 0);");
        assertThat(result.status()).isEqualTo(Status.WAITING);
        assertThat(result.reason()).contains("answer is not written yet");
        assertThat(driver.run("answer", "int answer = 0;").verdicts()).containsExactly("PASS zero FIXED");
    }

    @Test
    void aValueThatRestsOnAStubPassesNoTest() {
        driver.run("flag", "boolean flag = TODO();");
        driver.run("opposite", "boolean opposite = !flag;");
        assertThat(driver.test("%%test \"opposite\"\nCHECK(opposite);").reason())
                .contains("flag is not written yet");
        assertThat(driver.run("flag", "boolean flag = false;").verdicts()).containsExactly("PASS opposite FIXED");
    }
}
