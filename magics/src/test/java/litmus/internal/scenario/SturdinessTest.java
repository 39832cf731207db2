package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import litmus.result.Failure;
import litmus.session.CellError;
import litmus.session.Event;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SturdinessTest {
    static final String CRASH = """
            {
                var halt = Class.forName("litmus.internal.worker.ExitTrap").getDeclaredMethod("halt", int.class);
                halt.setAccessible(true);
                halt.invoke(null, 9);
            }""";
    private static final SessionDriver driver = SessionDriver.withFullJit();

    @BeforeEach
    void setAValue() {
        driver.run("%scope\nint kept = 41;").ok();
    }

    @AfterAll
    static void close() {
        driver.close();
    }

    @Test
    void aHeadlessRunIsRedIfItsJvmEndsBetweenTwoCells() {
        try (SessionDriver own =
                new SessionDriver(SessionOptions.builder().audience(SessionOptions.Audience.HEADLESS))) {
            ProcessHandle worker = ProcessHandle.of(Long.parseLong(
                            own.run("ProcessHandle.current().pid()").value()))
                    .orElseThrow();
            worker.destroyForcibly();
            worker.onExit().join();

            // Which of the two it is depends on how soon the session sees its socket close.
            assertThat(own.run("1")
                            .error()
                            .map(CellError::message)
                            .or(() -> own.session.results().stream()
                                    .flatMap(result -> result.failures().stream())
                                    .map(Failure::message)
                                    .findFirst()))
                    .hasValueSatisfying(message -> assertThat(message).contains("ended with status"));
        }
    }

    @Test
    void anInterruptStopsAllKindsOfWaitingAndKeepsTheState() {
        driver.run("long fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }\nThread spinner;")
                .ok();
        for (String code : List.of(
                "while (true) { try { for (;;) { } } catch (Throwable t) { } }",
                "long sum = 0; for (int i = 0; i < Integer.MAX_VALUE; i++) for (int j = 0; j < Integer.MAX_VALUE; j++) sum += i ^ j;",
                "fib(90)",
                "while (true) { try { Thread.sleep(100_000); } catch (InterruptedException e) { } }",
                "IntStream.range(0, 8).parallel().forEach(i -> { while (true) { } });",
                "spinner = new Thread(() -> { while (true) { } }); spinner.start(); spinner.join();")) {
            SessionDriver.Ran ran = driver.interruptingAt("go").run("System.out.println(\"go\");" + code);
            assertThat(ran.error().orElseThrow().kind()).as(code).isEqualTo(CellError.Kind.INTERRUPTED);
            assertThat(driver.run("kept + 1").value()).as(code).isEqualTo("42");
        }
        assertThat(driver.run(
                                "spinner.join(20_000); !spinner.isAlive() && ForkJoinPool.commonPool().awaitQuiescence(20, TimeUnit.SECONDS)")
                        .value())
                .isEqualTo("true");
    }

    @Test
    void exitsAndExhaustionFailOnlyTheirCellOrTest() {
        for (String code : List.of(
                "try { System.exit(0); } catch (Throwable t) { }",
                "Runtime.getRuntime().halt(0);",
                "System.class.getMethod(\"exit\", int.class).invoke(null, 0);",
                "new Object() { int down() { return down() + 1; } }.down();",
                "{ var hog = new ArrayList<long[]>(); while (true) hog.add(new long[1 << 16]); }")) {
            assertThat(driver.run(code).error()).as(code).isPresent();
            assertThat(driver.run("TEST_CASE(\"bad\") { " + code + " } TEST_CASE(\"next\") { CHECK(kept == 41); }")
                            .verdicts())
                    .as(code)
                    .containsExactly("ERROR bad", "PASS next");
        }
    }

    @Test
    void aWorkerThatWillNotStopIsReplacedAndTheLostValuesAreNamed() {
        driver.run("record Point(int x) { }\nint norm(Point p) { return p.x(); }\nObject lock = new Object();")
                .ok();
        driver.run(
                        "new Thread(() -> { synchronized (lock) { while (true) java.util.concurrent.locks.LockSupport.park(); } }).start(); Thread.sleep(200);")
                .ok();

        SessionDriver.Ran ran = driver.run("""
                TEST_CASE("stuck", "[!timeout=0.2]") { synchronized (lock) { } }
                TEST_CASE("code") { CHECK(norm(new Point(2)) == 2); }
                TEST_CASE("value") { CHECK(kept == 41); }""");

        assertThat(ran.verdicts()).containsExactly("ERROR stuck", "PASS code", "PASS value");
        assertThat(ran.text()).contains("These values were lost:", "kept", "lock");
        driver.run("%drop stuck").ok();
        assertThat(driver.run("kept = 41;").verdicts()).isEmpty();
    }

    @Test
    void aCrashIsBlamedOnItsOwnTestAndEachOtherRunsOnce(@TempDir Path folder) throws IOException {
        Path log = folder.resolve("log");
        String note = "Files.writeString(Path.of(URI.create(\"" + log.toUri()
                + "\")), \"%d \", StandardOpenOption.CREATE, StandardOpenOption.APPEND);";
        StringBuilder cell = new StringBuilder();
        StringBuilder expectedLog = new StringBuilder();
        List<String> expected = new ArrayList<>();
        for (int n = 1; n <= 100; n++) {
            boolean crashes = n % 30 == 0;
            cell.append("TEST_CASE(\"t" + n + "\") { " + (crashes ? CRASH : note.replace("%d ", n + " ")) + " }\n");
            expectedLog.append(crashes ? "" : n + " ");
            expected.add((crashes ? "ERROR t" : "PASS t") + n);
        }

        assertThat(driver.run(cell.toString()).verdicts()).isEqualTo(expected);
        assertThat(Files.readString(log)).isEqualTo(expectedLog.toString());
    }

    @Test
    void aNewWorkerGetsTheLatestOfEachOverload() {
        driver.run(
                        "int pick(int n) { return 1; }\nint pick(long n) { return 2; }\nint both() { return pick(0) * pick(0L); }")
                .ok();
        for (String edit : List.of(
                "int pick(int n) { return 3; }", "int pick(long n) { return 5; }", "int pick(int n) { return 7; }")) {
            driver.run(edit).ok();
        }
        assertThat(driver.run(CRASH).text()).contains("was replaced");
        assertThat(driver.run("both()").value()).isEqualTo("35");
    }

    @Test
    void anInterruptKeepsTheVerdictsSoFarAndStartsNoOtherTest() {
        SessionDriver.Ran ran = driver.interruptingAt("endless").run("""
                TEST_CASE("before") { CHECK(kept == 41); }
                TEST_CASE("endless") { while (true) { } }
                TEST_CASE("after") { System.setProperty("after", "ran"); }""");

        assertThat(ran.verdicts()).containsExactly("PASS before", "STALE endless", "STALE after");
        assertThat(driver.run("System.getProperty(\"after\", \"not run\")").value())
                .isEqualTo("not run");
    }

    @Test
    void aCellTimesOutButItsTestsAreOnTheirOwnClock() {
        try (SessionDriver timed = new SessionDriver(SessionOptions.builder().cellTimeout(Duration.ofSeconds(2)))) {
            assertThat(timed.run("while (true) { }").error().orElseThrow().message())
                    .contains("timed out after 2 s");
            assertThat(timed.run("TEST_CASE(\"slow\") { Thread.sleep(2100); }")
                            .ok()
                            .all(Event.Progress.class))
                    .isNotEmpty();
        }
    }

    @Test
    void aFloodKeepsItsBeginningAndItsEnd() {
        String output = driver.run("for (int i = 0; i < 1_000_000; i++) System.out.println(\"line é \" + i);")
                .ok()
                .output();
        assertThat(output.length()).isBetween(10_000_000, 10_000_200);
        assertThat(output.startsWith("line é 0\nline é 1\n")
                        && output.endsWith("line é 999999\n")
                        && output.contains("lines left out"))
                .isTrue();
    }

    @Test
    void outputOfThreadsChildrenAndSplitCharactersArrives() {
        SessionDriver.Ran ran = driver.run("""
                for (byte b : "😀\\n".getBytes("UTF-8")) { System.out.write(b); System.out.flush(); }
                Thread thread = new Thread(() -> System.out.println("thread")); thread.start(); thread.join();
                new PrintWriter(System.out).close();
                new ProcessBuilder(ProcessHandle.current().info().command().get(), "--version").inheritIO().start().waitFor();
                System.out.print("end");""");
        assertThat(ran.ok().output()).startsWith("😀\nthread\n").contains("Runtime Environment", "end");
    }

    @Test
    void closingEndsTheWorkerAndItsChildren() throws Exception {
        List<ProcessHandle> started = new ArrayList<>();
        try (SessionDriver own = SessionDriver.withFullJit()) {
            String pids = own.run(
                            "ProcessHandle.current().pid() + \" \" + new ProcessBuilder(\"sleep\", \"600\").start().pid()")
                    .value();
            Stream.of(pids.split(" "))
                    .forEach(pid ->
                            started.add(ProcessHandle.of(Long.parseLong(pid)).orElseThrow()));
        }
        started.get(0).onExit().get(30, TimeUnit.SECONDS);
        // An ended process that nothing has reaped yet still counts as alive, but has no command.
        while (started.get(1).isAlive() && started.get(1).info().command().isPresent()) {
            Thread.sleep(10);
        }
        assertThat(started.get(0).isAlive()).isFalse();
    }
}
