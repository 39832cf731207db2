package litmus.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --fork} on enough tests for the notebook to be compiled once for all of them. */
class ForkTest {
    private static final List<String> CELLS =
            List.of("""
            void log(String line) throws Exception {
                Files.writeString(Path.of("log"), line + " ", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            }
            log("open");
            var seen = new ArrayList<String>();
            boolean isSpoilt() { return Thread.currentThread().getThreadGroup().getParent().getMaxPriority() == 1; }""", """
            TEST_CASE("spoils") { Thread.currentThread().getThreadGroup().getParent().setMaxPriority(1); }
            TEST_CASE("adds") { CHECK(seen.add("one")); }
            TEST_CASE("counts") { System.out.print("said"); CHECK(!isSpoilt()); CHECK(seen.size() == 2); }
            TEST_CASE("late") {
                new Thread(() -> { java.util.concurrent.locks.LockSupport.parkNanos(600_000_000); CHECK(1 == 2); }).start();
            }""", "int broken = isSpoilt() ? 1 / 0 : 0;\nlog(\"rest\");", "log(\"close\");");

    @Test
    void theReportAndTheEffectsAreThoseOfASessionForEachTest(@TempDir Path played, @TempDir Path whole)
            throws IOException {
        Folder.Result result = fork(played, "");
        assertThat(result.verdicts())
                .containsExactly("passed: spoils", "passed: adds", "failed: counts", "failed: late");
        assertThat(Files.readString(played.resolve("log"))).startsWith("open rest close open close open rest close");

        // This magic keeps the notebook from being played back.
        assertThat(withoutTimes(result)).isEqualTo(withoutTimes(fork(whole, "/vars")));
        assertThat(played.resolve("log")).hasSameTextualContentAs(whole.resolve("log"));
    }

    @Test
    void aCrashAndATestThatRunsAgainGetTheirOwnVerdicts(@TempDir Path path) throws IOException {
        Folder folder = new Folder(path);
        folder.notebook("a.ipynb", """
                int one() { return 0; }
                TEST_CASE("mended") { CHECK(one() == 1); }
                TEST_CASE("crashes") { new ProcessBuilder("kill", "-9", "" + ProcessHandle.current().pid()).start().waitFor(); }
                TEST_CASE("loops", "[!timeout=0.05]") { while (true) {} }
                TEST_CASE("skips") { SKIP("not today"); }""", "int one() { return 1; }");
        Folder.Result result = folder.test("@", "--fork", "--parallel");
        assertThat(result.rows())
                .satisfiesExactly(
                        row -> assertThat(row).startsWith("PASS mended"),
                        row -> assertThat(row).startsWith("ERROR crashes"),
                        row -> assertThat(row).startsWith("ERROR loops"),
                        row -> assertThat(row).startsWith("SKIP skips"));
        assertThat(result.out()).contains("ended with status 137", "timed out after 0.05 s");
    }

    /** The magic keeps the notebook from being played back. */
    @ParameterizedTest
    @ValueSource(strings = {"", "/vars"})
    void whatATestLeavesToFailAfterItHasPassedIsItsError(String magic, @TempDir Path path) throws IOException {
        Folder folder = new Folder(path);
        folder.notebook("a.ipynb", """
                var last = new java.util.concurrent.CountDownLatch(1);
                var threads = new ArrayList<Thread>();
                void kill() {
                    try {
                        last.await();
                        new ProcessBuilder("kill", "-9", "" + ProcessHandle.current().pid()).start().waitFor();
                        Thread.sleep(60_000);
                    } catch (Exception e) {}
                }
                void expect(int n) { CHECK(n == 0); }""", """
                TEST_CASE("kills") { CHECK(threads.add(new Thread(() -> kill()))); threads.get(0).start(); }
                TEST_CASE("spoils") { CHECK(System.setProperty("n", "1") == null); }
                TEST_CASE("one") { CHECK(true); }
                TEST_CASE("two") { CHECK(true); }""", """
                expect(Integer.getInteger("n", 0));
                last.countDown();
                for (Thread thread : threads) thread.join();""", magic);
        Folder.Result result = folder.test("@", "--fork", "--parallel");
        assertThat(result.rows()).containsExactly("ERROR kills", "FAIL spoils", "PASS one", "PASS two");
        assertThat(result.out()).contains("ended with status 137", "n == 0", "outside the test");
    }

    private static Folder.Result fork(Path path, String lastCell) throws IOException {
        Folder folder = new Folder(path);
        folder.notebook(
                "a.ipynb", Stream.concat(CELLS.stream(), Stream.of(lastCell)).toArray(String[]::new));
        return folder.test("@", "--fork", "-r", "json");
    }

    private static String withoutTimes(Folder.Result result) {
        return result.out().replaceAll("\"seconds\" ?: [^,\\n]*", "");
    }
}
