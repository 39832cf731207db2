package litmus.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The heap stays full after the error when a variable of the session holds what filled it. */
@Timeout(300)
class FullHeapTest {
    private static final String FILL = "while (true) hog.add(new long[100]);";

    private static Desk deskWithAHog() {
        Desk desk = new Desk(SessionOptions.builder().jvmOptions(List.of("-Xmx24m")));
        desk.run("int kept = 41; var hog = new LinkedList<long[]>(); int twice(int n) { return 2 * n; }")
                .ok();
        return desk;
    }

    @Test
    void eachTimeItFailsOnlyTheCellOrTheTest() {
        try (Desk desk = deskWithAHog()) {
            for (int round = 0; round < 2; round++) {
                assertThat(desk.run(FILL).error().orElseThrow().name()).isEqualTo("java.lang.OutOfMemoryError");
                assertThat(desk.run("hog.clear(); kept + 1").value()).isEqualTo("42");
            }
            assertThat(desk.run("TEST_CASE(\"fills\") { " + FILL + " }").verdicts())
                    .containsExactly("ERROR fills");
            assertThat(desk.run("hog.clear(); kept + 1").value()).isEqualTo("42");
        }
    }

    @Test
    void fillingWhatIsLeftStillEndsAndSaysWhy() {
        try (Desk desk = deskWithAHog()) {
            desk.run(FILL);
            // Whether there is room left to report it, or the worker must go, depends on the JDK.
            assertThat(desk.run(FILL).error().orElseThrow().message())
                    .containsPattern("Java heap space|ran out of memory.*lost: kept");
            assertThat(desk.run("twice(21)").value()).isEqualTo("42");
        }
    }
}
