package litmus.internal.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static litmus.Litmus.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CopyOnWriteArrayList;
import litmus.ctest.CTest;
import litmus.ctest.CTestState;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The suite belongs to the JVM, so each test selects its own by a tag. */
class SuiteTest {
    private final PrintStream realOut = System.out;
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    @BeforeEach
    void capture() {
        System.setOut(new PrintStream(printed, true, UTF_8));
    }

    @AfterEach
    void restore() {
        System.setOut(realOut);
    }

    @Test
    void aProgramsTestsWaitForRunTestsAndGetAFixtureForEachSection() {
        List<String> seen = new CopyOnWriteArrayList<>();
        TEST_CASE_METHOD(StringBuilder::new, "fresh", "[fixture]", text -> {
            SECTION("a", () -> seen.add(text.append("a").toString()));
            SECTION("b", () -> seen.add(text.append("b").toString()));
        });
        assertThat(seen).isEmpty();

        assertThat(runTests("[fixture]")).isZero();

        assertThat(seen).containsExactly("a", "b");
        assertThat(printed.toString(UTF_8)).isEqualToNormalizingNewlines("PASS fresh\n1 passed, 0 failed\n");
    }

    @Test
    void theStatusIsThatOfTheCommand() {
        EXO_TEST("zero", () -> 0);
        EXO_TEST_DISABLED("disabled", () -> 0);
        SCENARIO("nested", () -> TEST_CASE("inner", () -> {}));

        assertThat(runTests("zero")).isEqualTo(1);
        assertThat(runTests("disabled")).isEqualTo(77);
        assertThat(runTests("absent")).isEqualTo(2);
        assertThat(runTests("Scenario: nested")).isEqualTo(1);
        assertThat(printed.toString(UTF_8)).contains("No test matches absent", "use SECTION");
    }

    @Test
    void aThreadThatMayStillCheckGetsItsTestsTimeLimitAndThenFailsIt() {
        List<Timer> timers = new CopyOnWriteArrayList<>();
        TEST_CASE("later", "[!timeout=0.3]", () -> {
            timers.add(new Timer());
            TimerTask check = new TimerTask() {
                @Override
                public void run() {
                    CHECK(false);
                }
            };
            timers.get(0).schedule(check, 60_000);
        });
        try {
            assertThat(runTests("later")).isEqualTo(1);
            assertThat(printed.toString(UTF_8)).contains("was still at work");
        } finally {
            timers.forEach(Timer::cancel);
        }
    }

    @Test
    void ctestRunsByLevel() {
        CTEST_TEST_IS("level low", n -> CHECK(n == 1), 1, 1);
        CTEST_TEST_IS("level high", n -> CHECK(n == 1), 2, 9);

        assertThat(ctest_do(0, 5, "^level")).containsExactly(new CTest("level high", 9, CTestState.FAIL));
    }
}
