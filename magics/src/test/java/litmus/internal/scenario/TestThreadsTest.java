package litmus.internal.scenario;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import litmus.result.Status;
import litmus.result.TestResult;
import org.junit.jupiter.api.Test;

/** Many tests in one cell, which take turns on a thread where their code cannot notice. */
class TestThreadsTest {
    @Test
    void noTestMeetsWhatAnotherLeftOnItsThread() {
        try (SessionDriver driver = new SessionDriver()) {
            driver.run(tenTests("CHECK(1 < 2);") + """
                    TEST_CASE("ends early") { INFO("left open"); REQUIRE(1 > 2); }
                    TEST_CASE("loops", "[!timeout=0.05]") { while (true) {} }
                    TEST_CASE("fails") { INFO("its own"); CHECK(2 > 3); }
                    TEST_CASE("fails too") { CHECK(3 > 4); }""");
            assertThat(driver.session.results())
                    .extracting(TestResult::status)
                    .endsWith(Status.PASSED, Status.FAILED, Status.ERROR, Status.FAILED, Status.FAILED);
            assertThat(driver.session.results().get(13).toString()).doesNotContain("left open", "its own");

            driver.run("%reset");
            driver.run(
                    "var mine = new ThreadLocal<String>();\nboolean claim() { boolean isNew = mine.get() == null; mine.set(\"\"); return isNew; }");
            driver.run(tenTests("CHECK(claim());")).ok();
        }
    }

    private static String tenTests(String body) {
        return IntStream.range(0, 10)
                .mapToObj(n -> "TEST_CASE(\"test " + n + "\") { " + body + " }\n")
                .collect(joining());
    }
}
