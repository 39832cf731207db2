package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The heap stays full after the error when a variable of the session holds what filled it. */
@Timeout(300)
class FullHeapTest {
    private static final String FILL = "while (true) hog.add(new long[100]);";

    private static SessionDriver deskWithAHog() {
        SessionDriver driver = new SessionDriver(SessionOptions.builder().jvmOptions(List.of("-Xmx24m")));
        driver.run("int kept = 41; var hog = new LinkedList<long[]>(); int twice(int n) { return 2 * n; }")
                .ok();
        return driver;
    }

    @Test
    void eachTimeItFailsOnlyTheCellOrTheTest() {
        try (SessionDriver driver = deskWithAHog()) {
            for (int round = 0; round < 2; round++) {
                assertThat(driver.run(FILL).error().orElseThrow().name()).isEqualTo("java.lang.OutOfMemoryError");
                assertThat(driver.run("hog.clear(); kept + 1").value()).isEqualTo("42");
            }
            assertThat(driver.run("TEST_CASE(\"fills\") { " + FILL + " }").verdicts())
                    .containsExactly("ERROR fills");
            assertThat(driver.run("hog.clear(); kept + 1").value()).isEqualTo("42");
        }
    }

    @Test
    void fillingWhatIsLeftStillEndsAndSaysWhy() {
        try (SessionDriver driver = deskWithAHog()) {
            driver.run(FILL);
            // Whether there is room left to report it, or the worker must go, depends on the JDK.
            assertThat(driver.run(FILL).error().orElseThrow().message())
                    .containsPattern("Java heap space|ran out of memory.*lost: kept");
            assertThat(driver.run("twice(21)").value()).isEqualTo("42");
        }
    }
}
