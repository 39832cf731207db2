package litmus.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code litmus test} on notebooks, in real sessions. */
class HeadlessTest {
    private Folder folder;

    @BeforeEach
    void enter(@TempDir Path path) {
        folder = new Folder(path);
    }

    @Test
    void reportsLastVerdictsAndFailedCellsAndGoesOn() throws IOException {
        folder.write("data.txt", "here");
        folder.notebook(
                "a.ipynb",
                "int twice(int n) { return n; }",
                "%%test\nTEST_CASE(\"story\") { CHECK(twice(2) == 4); }\nTEST_CASE(\"hidden\", \"[.]\") { FAIL(\"no\"); }",
                "System.out.println(\"before\");\nthrow new IllegalStateException(\"boom\");",
                "#raises-exception int wrong = \"text\";",
                "#skip-execution System.exit(3);",
                "int twice(int n) { return 2 * n; }",
                """
                TEST_CASE("place") {
                    System.out.println("noise");
                    CHECK(Files.readString(Path.of("data.txt")).equals("here") && System.in.read() == -1);
                    SECTION("inner") { CHECK(twice(1) == 3); }
                }
                TEST_CASE("waits") { CHECK(thrice(1) == 3); }""",
                "%reset",
                "TEST_CASE(\"afresh\") { CHECK(true); }");
        Folder.Result result = folder.test("@", "-r", "json");
        assertThat(result.verdicts())
                .containsExactly("passed: story", "error: cell 3", "failed: place", "waiting: waits", "passed: afresh");
        assertThat(result.json().at("/tests/1/failures/0/message").asText()).contains("IllegalStateException", "boom");
        assertThat(result.json().at("/tests/1/output").asText()).isEqualTo("before\n");
        assertThat(result.json().at("/tests/2/failures"))
                .singleElement()
                .asString()
                .contains("\"sections\":[\"inner\"],\"cell\":7,\"line\":4");
        assertThat(result.status()).isEqualTo(1);
    }

    @Test
    void aRandomSeedGivesOtherCasesAndIsNamedSoThatTheyCanBeHadAgain() throws IOException {
        folder.write("a.jsh", "TEST_CASE(\"t\") { FOR_ALL(long n) { System.out.print(n); } FOR_ALL() { FAIL(); } }");
        String usual =
                folder.test("@", "-r", "json").json().at("/tests/0/output").asText();

        var random = folder.test("@", "-r", "json", "--seed", "random").json().at("/tests/0");
        String seed = random.at("/failures/0").toString().replaceFirst("(?s).*--seed (\\d+).*", "$1");

        assertThat(folder.test("@", "-r", "json", "--seed", seed)
                        .json()
                        .at("/tests/0/output")
                        .asText())
                .isEqualTo(random.at("/output").asText())
                .isNotEqualTo(usual);
    }

    @Test
    void waitsForWhatTestsLeftAtWorkBeforeAResetAndAtTheEnd() throws IOException {
        String late = "try { Thread.sleep(1500); } catch (InterruptedException e) { } CHECK(false);";
        folder.notebook(
                "a.ipynb",
                "TEST_CASE(\"thread\") { new Thread(() -> { " + late + " }).start(); }",
                "%reset",
                """
                TEST_CASE("idle") { Executors.newCachedThreadPool().submit(() -> CHECK(true)).get(); }
                TEST_CASE("daemon") { var thread = new Thread(() -> { LATE }); thread.setDaemon(true); thread.start(); }
                TEST_CASE("timer") {
                    new Timer().schedule(new TimerTask() { public void run() { CHECK(false); } }, 1500);
                }""".replace("LATE", late));
        assertThat(folder.test("@", "-r", "json").verdicts())
                .containsExactly("failed: thread", "passed: idle", "failed: daemon", "failed: timer");
    }

    @Test
    void aThreadThatCanStillReachACheckFailsTheRunAndAHarmlessOneDoesNot() throws IOException {
        folder.notebook("a.ipynb", """
                void nap() { try { Thread.sleep(600_000); } catch (InterruptedException e) { } }
                void isPositive(int n) { CHECK(n > 0); }
                void fail() { throw new AssertionError("as JUnit's does"); }
                void start(Runnable task) { var thread = new Thread(task); thread.setDaemon(true); thread.start(); }
                var shared = Executors.newSingleThreadExecutor();
                start(() -> nap());""", """
                TEST_CASE("direct") { start(() -> { nap(); CHECK(false); }); }
                TEST_CASE("helper") { start(() -> { nap(); isPositive(0); }); }
                TEST_CASE("fail") { start(() -> { nap(); fail(); }); }
                TEST_CASE("another's pool") { shared.submit(() -> { nap(); isPositive(0); }); }
                TEST_CASE("timer") { new Timer(true).schedule(new TimerTask() { public void run() { CHECK(false); } }, 600_000); }
                TEST_CASE("heartbeat") {
                    Executors.newScheduledThreadPool(1).scheduleAtFixedRate(() -> {}, 0, 1, TimeUnit.HOURS);
                    isPositive(1);
                }""");
        assertThat(folder.test("@", "-r", "json", "--timeout", "1").verdicts())
                .containsExactlyInAnyOrder(
                        "failed: direct",
                        "failed: helper",
                        "failed: fail",
                        "passed: another's pool",
                        "failed: timer",
                        "passed: heartbeat",
                        "error: a thread outside the tests");
    }

    @Test
    void aCheckInAPoolBelongsToTheRunningTestWhateverThePoolCallsItsThreads() throws IOException {
        folder.notebook("a.ipynb", """
                var pool = Executors.newSingleThreadExecutor(task -> new Thread(task, "mine"));
                TEST_CASE("starts its thread") { pool.submit(() -> CHECK(true)).get(); }
                TEST_CASE("uses it") { pool.submit(() -> CHECK(false)).get(); }
                TEST_CASE("has it start another") {
                    pool.submit(() -> { var other = new Thread(() -> CHECK(false)); other.start(); other.join(); return 0; }).get();
                }""");
        assertThat(folder.test("@", "-r", "json").verdicts())
                .containsExactly("passed: starts its thread", "failed: uses it", "failed: has it start another");
    }

    @Test
    void onlyATestsOwnFenceCanSkipIt() throws IOException {
        folder.write("a.md", """
                ```java
                void excuse() { SKIP("no"); }
                ```
                ```java
                void skips() { SKIP("its own body"); }
                void passesItOn() { excuse(); }
                ```
                ```java
                void own() { SKIP("own"); }
                TEST_CASE("another's") { excuse(); }
                TEST_CASE("its own") { own(); }
                CTEST_TEST_IS(CTEST_TEST_FUNC(skips));
                CTEST_TEST_IS(CTEST_TEST_FUNC(passesItOn));
                ```
                """);
        assertThat(folder.test("@", "-r", "json").verdicts())
                .containsExactly("error: another's", "skipped: its own", "skipped: skips", "error: passesItOn");
    }

    @Test
    void placesInMarkdownAreLinesOfTheFile() throws IOException {
        folder.write(
                "a.md",
                "# T\r\n\r\n```java\r\nint one = 1;\r\n```\r\n\r\n```java\r\n%%test \"t\"\r\nCHECK(one == 2);\r\n```\r\n```tspec\r\n$ echo a\r\nb\r\n```\r\n");
        JsonNode tests = folder.test("@", "-r", "json").json().get("tests");
        assertThat(tests.at("/0/failures/0").toString()).contains("\"cell\":2,\"line\":9,\"file\":\"@/a.md\"");
        assertThat(tests.at("/1/failures/0").toString()).contains("\"cell\":3,\"line\":12");
    }

    @Test
    void listsWithoutRunningAnything() throws IOException {
        folder.notebook(
                "a.ipynb",
                "Files.writeString(Path.of(\"ran\"), \"\");",
                "%%test\nTEST_CASE(\"b\", \"[x]\") {}\nTEST_CASE(\"a\", \"[.slow]\") {}\nEXO_TEST(c, { return 1; });",
                "%%tspec\n:test d\n$ touch ran");
        assertThat(folder.test("@", "-l", "--sort", "random").out()).isEqualTo("b\na\nc\nd\n");
        assertThat(folder.test("@", "--dry-run", "-r", "xml").out())
                .contains("<Name>b</Name>")
                .doesNotContain("<Name>a</Name>");
        assertThat(folder.test("@", "--list-tags").out()).isEqualTo("[.]\n[slow]\n[x]\n");
        assertThat(folder.test("@", "--list-tests-with-tag", "slow").out()).isEqualTo("a\n");
        assertThat(folder.path().resolve("ran")).doesNotExist();
    }

    @Test
    void otherOrdersRunEachChapterAfterItsPlainCells() throws IOException {
        folder.notebook(
                "a.ipynb",
                "int size() { return 1; }",
                "TEST_CASE(\"z\") { CHECK(size() == 1); }\nTEST_CASE(\"y\") { CHECK(size() == 1); }",
                "%tests",
                "%scope next",
                "int size() { return 2; }",
                "TEST_CASE(\"x\") { CHECK(size() == 2); }");
        assertThat(folder.test("@", "--sort", "name").rows()).containsExactly("PASS y", "PASS z", "PASS x");
    }

    @Test
    void aDeferredTestNamesTheLaterCellThatChangedWhatItUses() throws IOException {
        folder.notebook(
                "a.ipynb",
                "int count = 1;",
                "TEST_CASE(\"early\") { CHECK(count == 1); }",
                "int other = 0;",
                "count = 2;");
        assertThat(folder.test("@", "--parallel").out())
                .contains("FAIL early", "ell 4")
                .doesNotContain("ell 3");
    }

    @Test
    void parallelTestsMeet() throws IOException {
        String body = " { meeting.await(); System.out.print(\"%s\"); }\n";
        folder.notebook(
                "a.ipynb",
                "var meeting = new java.util.concurrent.CyclicBarrier(2);",
                "TEST_CASE(\"a\")" + body.formatted("A") + "TEST_CASE(\"b\")" + body.formatted("B"));
        Folder.Result result = folder.test("@", "--parallel", "-r", "json");
        assertThat(result.json().findValuesAsText("output")).containsExactly("A", "B");
        assertThat(result.status()).isZero();
    }

    @Test
    void aLateFailureCountsHoweverLongItTakesToDescribe() throws IOException {
        folder.notebook("a.ipynb", """
                void nap(long millis) { try { Thread.sleep(millis); } catch (InterruptedException e) {} }
                class Slow { public String toString() { nap(200); return "slow"; } }
                TEST_CASE("late") { new Thread(() -> { nap(600); CHECK(new Slow() == null); }).start(); }""");
        assertThat(folder.test("@").rows()).singleElement().asString().startsWith("FAIL late");
    }

    @Test
    void aForkedTestHasItsOwnJvmAndTheStateOfItsPlace() throws IOException {
        folder.notebook(
                "a.ipynb",
                "int count = 0;",
                "TEST_CASE(\"a\") { Thread.currentThread().getThreadGroup().setMaxPriority(1); CHECK(++count == 1); }",
                "TEST_CASE(\"b\") { CHECK(count == 1); }",
                "TEST_CASE(\"alone\") { CHECK(Thread.currentThread().getThreadGroup().getMaxPriority() > 1); }",
                "count = 9;\nint x = 1 / 0;");
        assertThat(folder.test("@", "--fork").rows()).containsExactly("ERROR cell 5", "PASS a", "PASS b", "PASS alone");
    }

    @Test
    void timeOutsEndACellAndATest() throws IOException {
        folder.notebook(
                "a.ipynb", "TEST_CASE(\"loops\") { while (true) {} }", "#raises-exception Thread.sleep(600_000);");
        assertThat(folder.test("@", "--timeout", "0.2", "--cell-timeout", "2").rows())
                .containsExactly("ERROR loops", "ERROR cell 2");
    }

    @Test
    void aCellMayRegisterTheReporterAndAllSkippedIs77() throws IOException {
        folder.write("a.jsh", """
                class Words implements litmus.report.Reporter {
                    public void report(List<litmus.report.FileResults> files, Appendable out) throws IOException {
                        out.append(files.get(0).results().get(0).reason());
                    }
                }
                REGISTER_REPORTER("words", Words);
                TEST_CASE("a") { SKIP(System.getenv("WHY")); }
                """);
        assertThat(folder.test("@", "-r", "words", "--env", "WHY=rain")).isEqualTo(new Folder.Result(77, "rain", ""));
        assertThat(folder.test("@", "--list-reporters").out()).endsWith("words\n");
    }
}
