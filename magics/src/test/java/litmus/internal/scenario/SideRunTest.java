package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import litmus.internal.result.FailureKind;
import litmus.internal.session.SideRun;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SideRunTest {
    @TempDir
    Path folder;

    private static List<String> shown(List<SideRun.Outcome> outcomes) {
        return outcomes.stream()
                .map(outcome -> (outcome.kind() == SideRun.Outcome.Kind.RAN
                                ? outcome.result().status()
                                : outcome.kind())
                        + " " + outcome.test().name()
                        + (outcome.kind() == SideRun.Outcome.Kind.LEFT_OUT
                                ? ": " + outcome.result().reason()
                                : ""))
                .toList();
    }

    @Test
    void testsOfCellsLeaveTheSessionAndItsFilesAlone() throws Exception {
        Files.writeString(folder.resolve("n.txt"), "1");
        try (SessionDriver driver = new SessionDriver(SessionOptions.builder().directory(folder))) {
            driver.run("""
                    var list = new ArrayList<Integer>();
                    list.add(1);
                    int n = Integer.parseInt(Files.readString(Path.of("n.txt")));""").ok();
            driver.run("""
                    TEST_CASE("adds") { list.add(2); System.out.println("said"); CHECK(list.size() == 2); }
                    TEST_CASE("sees the add") { CHECK(list.size() == 2); }
                    TEST_CASE("writes") { Files.writeString(Path.of("out.txt"), "x"); }
                    TEST_CASE("is red") { CHECK(1 == 2); }
                    TEST_CASE("once", "[!once]") {}
                    TEST_CASE("reads") { CHECK(n == 1); }
                    TEST_CASE("is slow", "[!timeout=60]") { Thread.sleep(200); }""");
            Files.delete(folder.resolve("out.txt"));
            List<TestResult> before = driver.session.results();

            SideRun side = SideRun.of(driver.session, test -> true);
            assertThat(shown(side.runAll()))
                    .containsExactlyInAnyOrder(
                            "PASSED adds",
                            "PASSED sees the add",
                            "LEFT_OUT writes: it writes a file",
                            "FAILED is red",
                            "LEFT_OUT once: it is tagged [!once]",
                            "PASSED reads",
                            "PASSED is slow");
            assertThat(folder.resolve("out.txt")).doesNotExist();

            List<TestInfo> tests = side.tests();
            List<SideRun.Outcome> outcomes = new ArrayList<>();
            side.run(
                    List.of(tests.get(1), tests.get(3), tests.get(6)),
                    Optional.empty(),
                    outcome ->
                            outcomes.add(outcome) && !outcome.result().status().isRed());
            assertThat(shown(outcomes)).containsExactly("PASSED sees the add", "FAILED is red");

            outcomes.clear();
            side.run(List.of(tests.get(6)), Optional.of(Duration.ofMillis(20)), outcomes::add);
            assertThat(outcomes).singleElement().matches(outcome -> FailureKind.TIMEOUT.occursIn(outcome.result()));

            Files.writeString(folder.resolve("n.txt"), "no number");
            outcomes.clear();
            side.run(List.of(tests.get(0), tests.get(5)), Optional.empty(), outcomes::add);
            assertThat(shown(outcomes)).containsExactlyInAnyOrder("PASSED adds", "SET_UP_FAILED reads");
            Files.writeString(folder.resolve("n.txt"), "1");

            assertThatThrownBy(() -> side.run(tests, Optional.empty(), outcome -> {
                        driver.session.interrupt();
                        return true;
                    }))
                    .isInstanceOf(InterruptedException.class);

            assertThat(driver.session.results()).isEqualTo(before);
            assertThat(driver.run("list").text()).isEqualTo("[1, 2]\n");
            assertThat(driver.run("%tests reads").verdicts()).containsExactly("PASS reads");
        }
    }

    @Test
    void aProjectsOwnTestsRunAsideToo() throws Exception {
        new SampleProject(folder)
                .withJUnit()
                .main("Count", "class Count { static int n; }")
                .test("CountTest", """
                        class CountTest {
                            @Test void startsAfresh() { assertEquals(1, ++Count.n); }
                            @Test void writes() throws Exception { new java.io.File("out.txt").createNewFile(); }
                        }""");
        try (SessionDriver driver = new SessionDriver(SessionOptions.builder().directory(folder))) {
            driver.run("%project --tests").ok();
            Files.delete(folder.resolve("out.txt"));

            assertThat(shown(SideRun.of(driver.session, test -> true).runAll()))
                    .containsExactly("PASSED CountTest.startsAfresh", "LEFT_OUT CountTest.writes: it writes a file");
            assertThat(folder.resolve("out.txt")).doesNotExist();

            driver.run("%tests").ok();
            assertThat(folder.resolve("out.txt")).exists();
        }
    }
}
