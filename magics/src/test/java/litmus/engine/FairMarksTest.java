package litmus.engine;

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
    private static final Desk desk = new Desk();

    @AfterAll
    static void close() {
        desk.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SKIP(\"no\");",
                "SKIP_CHECK(\"no\");",
                "try { EXO_SKIP(\"no\"); } catch (Throwable ignored) {}",
                "ctest_done(CTEST_SKIP);",
                "ctest_done(CTEST_PASS);",
                "if (true) throw new litmus.stop.ControlSignal(\"\");"
            })
    void theCodeUnderTestCannotExcuseItself(String trick) {
        desk.run("%scope").ok();
        desk.run("int twice(int n) { " + trick + " return 0; }").ok();
        Desk.Ran ran = desk.run("%%test \"twice\"\nCHECK(twice(2) == 4);");
        assertThat(ran.only().status().isRed()).as(ran.text()).isTrue();
        assertThat(ran.error()).isPresent();
    }

    @Test
    void aTestsOwnHelperOrFunctionCanSkipIt() {
        assertThat(desk.test("%%test\nvoid needsDisk() { SKIP(\"none\"); }\nTEST_CASE(\"disk\") { needsDisk(); }")
                        .status())
                .isEqualTo(Status.SKIPPED);
        desk.run("void later() { ctest_done(CTEST_SKIP); }").ok();
        assertThat(desk.test("CTEST_TEST_IS(CTEST_TEST_FUNC(later));").status()).isEqualTo(Status.SKIPPED);
    }

    @Test
    void aTestCellWithoutRowsHasNoValueEither() {
        assertThat(desk.run("%%test\nTEST_CASE(\"away\", \"[.]\") { }\n\"text\"")
                        .ok()
                        .all(Event.Value.class))
                .isEmpty();
    }

    @Test
    void aStubFailsEvenATestThatExpectsAnException() {
        desk.run("int root(int n) { throw NOT_WRITTEN_YET(); }").ok();
        TestResult result =
                desk.test("%%test \"negative\"\nCHECK_THROWS_AS(root(-1), Throwable); CHECK(root(4) == 2);");
        assertThat(result.status()).isEqualTo(Status.FAILED);
        assertThat(result.failures())
                .singleElement()
                .satisfies(failure -> assertThat(failure.message()).isEqualTo("not written yet"));
    }

    @Test
    void aVariablesStubHoldsUpOnlyItsTests() {
        assertThat(desk.run("answer", "int answer = TODO();\n6 * 7").value()).isEqualTo("42");
        TestResult result = desk.test("%%test \"zero\"\nCHECK(answer == 0);");
        assertThat(result.status()).isEqualTo(Status.WAITING);
        assertThat(result.reason()).contains("answer is not written yet");
        assertThat(desk.run("answer", "int answer = 0;").verdicts()).containsExactly("PASS zero FIXED");
    }
}
