package litmus.internal.scenario;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.internal.mutant.MutantResult;
import litmus.internal.mutant.MutationReport;
import litmus.internal.mutation.MutationText;
import litmus.internal.session.Cell;
import litmus.internal.session.MutationTesting;
import litmus.result.Location;
import litmus.result.TestResult;
import litmus.session.CellError;
import litmus.session.Event;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code %mutate} shows, and all that a mutant must leave alone. */
class MutateTest {
    private static SessionDriver driver;

    @TempDir
    static Path folder;

    @BeforeAll
    static void open() {
        driver = new SessionDriver(SessionOptions.builder().directory(folder));
        driver.run("var kept = new StringBuilder(\"kept\");").ok();
    }

    /** Each run of {@code %mutate} first tries every test. */
    @AfterEach
    void dropTheTests() {
        driver.run(driver.session.tests().stream()
                .map(test -> "%drop " + test.name() + "\n")
                .collect(joining()));
    }

    @AfterAll
    static void theSessionKeptItsValues() {
        try (SessionDriver closing = driver) {
            assertThat(closing.run("kept.length()").value()).isEqualTo("4");
        }
    }

    @Test
    void showsEachSurvivorAsAChangeToItsLine() {
        driver.run(Cell.of("""
                String stage(int age) {
                    if (age < 18) return "<b>child";
                    return age > 99 ? "old" : "adult";
                }
                int unused(int n) {
                    return -n;
                }
                TEST_CASE("stages") { CHECK(stage(5).equals("<b>child") && stage(18).equals("adult")); }
                TEST_CASE("is wrong") { CHECK(stage(99).equals("old")); }""", 70));
        List<TestResult> before = driver.session.results();

        SessionDriver.Ran ran = driver.run("%mutate stage unused").ok();

        assertThat(ran.text()).isEqualTo("""
                Tests caught 6 of 10 mutants (60%): 6 killed, 2 survived, 2 uncovered.

                Survived at cell 70, line 3, in stage: `age > 99` to `false`
                  - return age > 99 ? "old" : "adult";
                  + return false ? "old" : "adult";
                  No test checks a case that needs `age > 99` to be true.

                Survived at cell 70, line 3, in stage: `>` to `>=`
                  - return age > 99 ? "old" : "adult";
                  + return age >= 99 ? "old" : "adult";
                  No test checks the case in which `age` equals `99`.

                No test runs these lines:
                  cell 70, line 6, in unused: 2 mutants

                These tests were left out:
                  is wrong: it fails
                """);
        assertThat(ran.all(Event.Display.class).get(0).data().get("text/html"))
                .contains("&gt;=")
                .doesNotContain("age > 99");
        assertThat(ran.rows()).isEmpty();
        assertThat(driver.session.results()).isEqualTo(before);
        assertThat(driver.run("%mutate stages").text()).contains("There is no method, class or package named stages");
    }

    @Test
    void stopsAMutantThatLoopsRecursesOrEatsMemory() {
        driver.run("""
                class Wild {
                    static int spin(int n) { long at = 0; while (at < n) at++; return 1; }
                    static int eat(int n) { var all = new ArrayList<long[]>(); for (long i = 0; i != n; i++) all.add(new long[9999]); return 1; }
                    static int deep(int n) { return n == 0 ? 1 : deep(n - 1); }
                    static int quit(int n) { if (n > 0) return 1; Runtime.getRuntime().halt(3); return 1; }
                }
                TEST_CASE("wild") { CHECK(Wild.spin(3) + Wild.eat(3) + Wild.deep(3) + Wild.quit(3) == 4); }""").ok();

        Map<String, MutantResult> results = mutate("Wild", "wild");

        assertThat(results.get("spin: `++` to `--`").reason()).isEqualTo("It seems to loop for ever.");
        assertThat(results.get("eat: `++` to `--`").status().isCaught()).isTrue();
        assertThat(results.get("deep: `n == 0` to `false`").reason()).contains("StackOverflowError");
        assertThat(results.get("quit: `n > 0` to `false`").reason()).contains("exit");
        assertThat(results.get("quit: `>` to `>=`").status()).isEqualTo(MutantResult.Status.SURVIVED);
    }

    @Test
    void aMutantThatNothingCanStopCostsOnlyItsOwnJvm() {
        driver.run("""
                import java.util.concurrent.locks.*;
                class Gate {
                    static int pass(Semaphore free) {
                        free.release();
                        while (true) {
                            try { free.acquireUninterruptibly(); return 1; } catch (ThreadDeath ignored) { }
                        }
                    }
                    static boolean isOpen(int n) { return n >= 0; }
                }
                TEST_CASE("gate") { CHECK(Gate.pass(new Semaphore(0)) == 1 && Gate.isOpen(1)); }""").ok();

        Map<String, MutantResult> results = mutate("Gate", "gate");

        assertThat(results.get("pass: `free.release();` removed").status()).isEqualTo(MutantResult.Status.TIMEOUT);
        assertThat(results.get("isOpen: `>=` to `>`").status()).isEqualTo(MutantResult.Status.SURVIVED);
    }

    @Test
    void noMutantLeavesAnythingForTheNext() {
        driver.run("""
                class Leaky {
                    static int calls;
                    static boolean isFirst() { return calls++ == 0 && System.getProperty("leak") == null; }
                    static void leak(AtomicBoolean stop) {
                        System.setProperty("leak", "1");
                        System.clearProperty("leak");
                        Runnable later = () -> { while (!stop.get()) LockSupport.parkNanos(1_000_000); };
                        new Thread(later, "leak").start();
                        stop.set(true);
                    }
                    static int last(int n) { return n + 7; }
                }
                import java.util.concurrent.atomic.*;
                import java.util.concurrent.locks.*;
                TEST_CASE("leaky") {
                    CHECK(Leaky.isFirst());
                    CHECK(Thread.getAllStackTraces().keySet().stream().noneMatch(each -> each.getName().equals("leak")));
                    Leaky.leak(new AtomicBoolean());
                    Leaky.last(1);
                }""").ok();

        Map<String, MutantResult> results = mutate("Leaky", "leaky");

        assertThat(Stream.of(
                        "leak: `System.clearProperty(\"leak\");` removed",
                        "leak: `stop.set(true);` removed",
                        "last: `+` to `-`",
                        "last: `n + 7` to `0`"))
                .allSatisfy(change ->
                        assertThat(results.get(change).status()).as(change).isEqualTo(MutantResult.Status.SURVIVED));
    }

    @Test
    void neitherATestNorAMutantTouchesAFile() throws IOException {
        Path precious = Files.writeString(folder.resolve("precious.txt"), "mine");
        driver.run("""
                boolean tidy(int age) throws IOException {
                    if (age > 30) Files.delete(Path.of("precious.txt"));
                    return true;
                }
                TEST_CASE("keeps young files") { CHECK(tidy(1)); }
                TEST_CASE("writes") { Files.writeString(Path.of("log.txt"), "" + tidy(30)); }
                String made = Files.writeString(Path.of("made.txt"), "").toString();
                TEST_CASE("rests on a write") { CHECK(tidy(made.length())); }""").ok();
        Files.delete(folder.resolve("log.txt"));

        String text = driver.run("%mutate tidy").ok().text();

        assertThat(text)
                .contains("  writes: it writes a file", "  rests on a write: its set-up in ")
                .contains(
                        "caught 1 of 4 mutants",
                        "in tidy: `>` to `<=`. The test \"keeps young files\" was stopped, since with this change it writes a file.");
        assertThat(text).doesNotContain("+ if (age <= 30)");
        assertThat(precious).hasContent("mine");
        assertThat(folder.resolve("log.txt")).doesNotExist();
    }

    @Test
    void mutatesTheLambdasOfVariablesAlsoAfterTheirClassesHaveBeenReplaced() {
        driver.run("""
                record Step(int size) {}
                IntPredicate isAdult = age -> age >= 18;
                Function<Step, Integer> twice = step -> step.size() * 2;""").ok();
        driver.run("twice", """
                record Step(long size, int unused) {}
                Function<Step, Long> twice = step -> step.size() * 2;""").ok();
        driver.run("record Step(long size) {}");
        driver.run("TEST_CASE(\"lambdas\") { CHECK(isAdult.test(30) && twice.apply(new Step(2)) == 4); }");

        assertThat(driver.run("%mutate isAdult twice").ok().text())
                .contains("caught 4 of 6 mutants", "in isAdult: `>=` to `>`", "in isAdult: `age >= 18` to `true`");
    }

    @Test
    void aProjectsOwnTestsCatchMutantsEachInClassesOfTheirOwn(@TempDir Path own) throws IOException {
        new SampleProject(own).withJUnit().main("Tax", """
                        class Tax {
                            static final int[] RATE = {rate(10)};
                            static int rate(int half) { return half + half; }
                            static int on(int price) { return price > 100 ? RATE[0] : 0; }
                            static void log(int price) throws Exception {
                                if (price < 0) java.nio.file.Files.writeString(java.nio.file.Path.of("bad.txt"), "");
                            }
                        }""").test("TaxTest", """
                        class TaxTest {
                            @Test void cheap() throws Exception { assertEquals(0, Tax.on(1)); Tax.log(1); }
                            @Test void dear() throws Exception { assertEquals(20, Tax.on(200)); Tax.log(200); }
                            @Test void fair() throws Exception { Tax.log(50); }
                    @Test void red() { assertEquals(20, Tax.on(100)); }
                        }""");
        try (SessionDriver session = new SessionDriver(SessionOptions.builder().directory(own))) {
            session.run("%project . --tests");

            String text = session.run("%mutate").ok().text();

            assertThat(text)
                    .contains("caught 5 of 9 mutants", "`>` to `>=`", "TaxTest.red: it fails")
                    .contains(
                            "`<` to `>=`. The test \"TaxTest.",
                            "was stopped, since with this change it writes a file.");
            assertThat(own.resolve("bad.txt")).doesNotExist();
            assertThat(session.run("%tests").verdicts())
                    .containsExactlyInAnyOrder(
                            "PASS TaxTest.cheap", "PASS TaxTest.dear", "PASS TaxTest.fair", "FAIL TaxTest.red");
        }
    }

    @Test
    void aProjectsTestKillsWhatAnEarlierOneHasCachedButNotIfItNeedsThatOne(@TempDir Path own) throws IOException {
        new SampleProject(own).withJUnit().main("Rates", """
                class Rates {
                    static int cached;
                    static int work(int n) { return n + n; }
                    static int rate() { return cached == 0 ? cached = work(3) : cached; }
                    static int unchecked(int n) { return n; }
                }""").test("RatesTest", """
                @TestMethodOrder(MethodOrderer.MethodName.class)
                class RatesTest {
                    @Test void first() { Rates.rate(); }
                    @Test void needsTheFirst() { assertEquals(Rates.unchecked(6), Rates.cached); }
                    @Test void third() { assertEquals(6, Rates.rate()); }
                }""");
        try (SessionDriver session = new SessionDriver(SessionOptions.builder().directory(own))) {
            session.run("%project . --tests").ok();
            assertThat(session.run("%mutate work unchecked").ok().text())
                    .contains("2 killed, 1 uncovered", "RatesTest.needsTheFirst: it fails when it runs apart");
        }
    }

    @Test
    void canBeInterrupted() {
        driver.run("""
                int quick(int n) { return n; }
                int slow(int n) throws InterruptedException { Thread.sleep(150); return n * 2 + n * 3 + n * 4 + n * 5 + n * 6; }
                TEST_CASE("takes a while") { CHECK(slow(quick(0)) == 0); }""").ok();

        SessionDriver.Ran ran = driver.interruptingAt("mutants of slow").run("%mutate quick slow");

        assertThat(ran.error().orElseThrow().kind()).isEqualTo(CellError.Kind.INTERRUPTED);
        assertThat(ran.text()).contains("of 12 mutants were tried.", "in quick: `n` to `0`");
    }

    private static Map<String, MutantResult> mutate(String name, String test) {
        try {
            MutationReport report = MutationTesting.of(driver.session)
                    .mutate(List.of(name), each -> each.name().equals(test), Location.UNKNOWN, progress -> {});
            assertThat(report.leftOut()).isEmpty();
            return report.results().stream()
                    .collect(Collectors.toMap(
                            result -> result.mutant().owner().substring(name.length() + 1) + ": "
                                    + MutationText.change(result.mutant()),
                            result -> result,
                            (first, second) -> first));
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
