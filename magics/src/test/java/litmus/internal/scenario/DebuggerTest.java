package litmus.internal.scenario;

import static litmus.internal.debug.DebugRequest.Motion.CONTINUE;
import static litmus.internal.debug.DebugRequest.Motion.IN;
import static litmus.internal.debug.DebugRequest.Motion.OUT;
import static litmus.internal.debug.DebugRequest.Motion.OVER;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import litmus.internal.debug.DebugRequest.StopFilter;
import litmus.internal.session.DebugSession;
import litmus.result.Status;
import litmus.result.TestResult;
import litmus.session.CellError;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class DebuggerTest {
    private static final String EARLY = """
            class Counter {
                private int count;
                int next() {
                    return ++count;
                }
            }
            var early = new Counter();
            early.next();
            """;

    @TempDir
    static Path folder;

    private static DebugDriver driver;

    @BeforeAll
    static void open() throws InterruptedException {
        driver = new DebugDriver(SessionOptions.builder().directory(folder));
        driver.cells.run(EARLY).ok();
        driver.turnOn();
    }

    @AfterEach
    void clear() {
        driver.clear();
        driver.cells.run("%scope").ok();
    }

    @AfterAll
    static void close() {
        driver.close();
    }

    @Test
    void stopsInCodeThatRanBeforeItWasTurnedOnAndKeepsItsObjects() {
        assertThat(driver.list(0)).contains("early = Counter{count=1}");
        driver.breakAt(EARLY, 4);
        assertThat(driver.runToStop("early.next()")).isEqualTo("Counter.next:4 < statement:1");
        assertThat(driver.frame(0).source()).isEqualTo(EARLY);
        assertThat(driver.locals(0)).containsExactly("this = Counter{count=1}");
        assertThat(driver.finish().value()).isEqualTo("2");
    }

    @Test
    void stepsInOverAndOut() {
        driver.runThrough("""
                int square(int n) {
                    int result = n * n;
                    return result;
                }
                int sumOfSquares(int last) {
                    int sum = 0;
                    for (int i = 1; i <= last; i++) {
                        sum += square(i);
                    }
                    return sum;
                }
                """);
        assertThat(driver.runToStop(driver.marked("""
                        int total = sumOfSquares(2); // break
                        total++;
                        total
                        """))).isEqualTo("statement:1");
        assertThat(driver.step(IN)).isEqualTo("sumOfSquares:6 < statement:1");
        assertThat(driver.step(OVER)).startsWith("sumOfSquares:7");
        assertThat(driver.step(OVER)).startsWith("sumOfSquares:8");
        assertThat(driver.step(OVER)).startsWith("sumOfSquares:7");
        assertThat(driver.step(OVER)).startsWith("sumOfSquares:8");
        assertThat(driver.step(IN)).isEqualTo("square:2 < sumOfSquares:8 < statement:1");
        assertThat(driver.locals(0)).containsExactly("n = 2");
        assertThat(driver.locals(1)).containsExactly("last = 2", "sum = 1", "i = 2");
        assertThat(driver.step(OUT)).isEqualTo("sumOfSquares:8 < statement:1");
        assertThat(driver.locals(0)).startsWith("square returned = 4");
        assertThat(driver.step(OUT)).isEqualTo("statement:1");
        assertThat(driver.step(OVER)).isEqualTo("statement:2");
        assertThat(driver.locals(0)).contains("total = 5");
        assertThat(driver.step(OVER)).isEqualTo("statement:3");
        assertThat(driver.step(OVER)).isEqualTo("ended");
        assertThat(driver.runThrough("total").value()).isEqualTo("6");
    }

    @Test
    void staysInALambdaThatIsCalledAgain() {
        assertThat(driver.runToStop(driver.marked("""
                        {
                            String mark = "!".repeat(2);
                            List.of("a", "b").forEach(word -> {
                                System.out.print(word + mark); // break if word.equals("a")
                            });
                            System.out.print("end");
                        }
                        """))).isEqualTo("lambda:4 < statement:3");
        assertThat(driver.locals(0)).containsExactly("mark = \"!!\"", "word = \"a\"");
        assertThat(driver.step(OVER)).startsWith("lambda:5");
        assertThat(driver.step(OVER)).startsWith("lambda:4");
        assertThat(driver.evaluate("word + mark")).isEqualTo("\"b!!\"");
        assertThat(driver.finish().output()).isEqualTo("a!!b!!end");
    }

    @Test
    void aTestsStackShowsNothingOfItsChecksAndSections() {
        driver.runThrough("""
                int half(int n) {
                    return n / 2;
                }
                """);
        assertThat(driver.runToStop(driver.marked("""
                        TEST_CASE("halves") { // break
                            int whole = 8;
                            SECTION("even") {
                                CAPTURE(whole);
                                CHECK_NOTHROW(half(whole));
                                CHECK(half(whole) == 4);
                            }
                        }
                        """))).isEqualTo("test \"halves\":2");
        List<String> stops = new ArrayList<>();
        for (String stop = driver.step(IN); !stop.equals("ended"); stop = driver.step(IN)) {
            stops.add(stop.replace("test \"halves\"", "test") + " " + driver.locals(0));
        }
        assertThat(stops)
                .startsWith(
                        "test:3 [whole = 8]",
                        "test:4 [whole = 8]",
                        "test:5 [whole = 8]",
                        "half:2 < test:5 [n = 8]",
                        "test:5 [half returned = 4, whole = 8]",
                        "test:6 [whole = 8]",
                        "half:2 < test:6 [n = 8]",
                        "test:6 [half returned = 4, whole = 8]")
                .hasSizeLessThan(11);
        assertThat(driver.ended().verdicts()).containsExactly("PASS halves");
    }

    @Test
    void stopsInATestThatRunsAgainButNotInItsReplayedSetUp() {
        String fill = """
                void fill(List<Integer> list, int n) {
                    list.add(n);
                }
                """;
        driver.runThrough(fill + "int wanted() { return 2; }\nvar unrelated = new int[] {7};");
        driver.runThrough("var filled = new ArrayList<Integer>(); fill(filled, 1);");
        driver.runThrough("TEST_CASE(\"fills\") { fill(filled, 2); CHECK(filled.size() == wanted()); }")
                .ok();
        driver.breakAt(fill + "int wanted() { return 2; }\nvar unrelated = new int[] {7};", 2);

        assertThat(driver.runToStop("int wanted() { return 3; }")).isEqualTo("fill:2 < test \"fills\":1");
        assertThat(driver.locals(0)).containsExactly("list = [1]", "n = 2");
        assertThat(driver.list(driver.frame(0).globals())).containsExactly("filled = [1]");
        assertThat(driver.evaluate("filled == list")).isEqualTo("true");
        assertThat(driver.evaluate("unrelated[0]")).startsWith("unrelated has no value here.");
        assertThat(driver.finish().verdicts()).containsExactly("FAIL fills BROKEN");
    }

    @Test
    void sideRunsDoNotStop() {
        driver.runThrough(driver.marked("int negated(int n) { return -n; } // break"));
        driver.runToStop("TEST_CASE(\"negates\") { CHECK(negated(1) == -1); }");
        driver.finish().ok();
        assertThat(driver.runThrough("%coverage negated").ok().text()).contains("100%");
        driver.runThrough("%mutate negated").ok();
    }

    @Test
    void aConditionChoosesTheTurnAndABrokenOneStops() {
        String loop = """
                for (int i = 0; i < 1000; i++) {
                    Math.abs(i);
                }
                """;
        driver.breakAt(loop);
        driver.debugger().setBreakpoints(loop, List.of(new DebugSession.LineBreak(2, "i % 400 == 399")));
        driver.runToStop(loop);
        assertThat(driver.locals(0)).startsWith("i = 399");
        driver.step(CONTINUE);
        assertThat(driver.locals(0)).startsWith("i = 799");
        driver.debugger().setBreakpoints(loop, List.of(new DebugSession.LineBreak(2, "j > 0")));
        driver.step(CONTINUE);
        assertThat(driver.locals(0).get(0)).startsWith("condition failed = cannot find symbol");
        driver.breakAt(loop);
        driver.finish().ok();
    }

    @Test
    void evaluatesWithAllThatTheFrameCanSee() {
        driver.runThrough("int offset = 100; int shifted(int n) { return n + offset; }");
        driver.runThrough(driver.marked("""
                class Shelf<T extends Comparable<T>> {
                    private static int made = 7;
                    private final List<T> items = new ArrayList<>();
                    private int offset = 1;
                    private static class Tag { private final String text; private Tag(String text) { this.text = text; } }
                    private int room() { return 10 - items.size(); }
                    private static String label(int n) { return "#" + n; }
                    class Clerk {
                        int served = 3;
                        void put(T item, double weight, char[] code) {
                            items.add(item);
                            served++; // break
                        }
                    }
                }
                """));
        driver.runToStop("new Shelf<String>().new Clerk().put(\"jam\", 0.5, new char[] {'x'});");
        Map<String, String> values = new LinkedHashMap<>();
        values.put("weight * 3", "1.5");
        values.put("this.served + served", "6");
        values.put("items.get(0).compareTo(item) + room()", "9");
        values.put("label(made) + code[0]", "\"#7x\"");
        values.put("offset + shifted(1)", "102");
        values.put("new Tag(served > 2 ? \"a\" : \"b\").text", "\"a\"");
        values.put("items.stream().map(served -> served + \"\" + weight).toList()", "[\"jam0.5\"]");
        values.put("int twice = served * 2; twice + 1", "7");
        values.put("switch (served) { case 3 -> \"three\"; default -> \"other\"; }", "\"three\"");
        values.put("Objects.requireNonNull(item).getClass().getSimpleName()", "\"String\"");
        values.put("new Object() { int own = served; int get() { return this.own; } }.get()", "3");
        values.put("for (;;) { return weight; }", "0.5");
        values.put("Thread.yield()", "");
        values.put("null", "null");
        values.put("items.get(5)", "java.lang.IndexOutOfBoundsException: Index 5 out of bounds for length 1");
        values.put("class A {}", "Only expressions and statements can be evaluated here.");
        values.forEach(
                (code, value) -> assertThat(driver.evaluate(code)).as(code).isEqualTo(value));
        assertThat(driver.evaluate("nothing + 1"))
                .contains("cannot find symbol", "nothing")
                .doesNotContain("$");
        assertThat(driver.evaluate(1, "this")).isEqualTo("There is no this here.");
        assertThat(driver.evaluate(1, "offset")).isEqualTo("100");
        driver.finish().ok();
    }

    @Test
    void evaluatesWithLocalAndAnonymousClasses() {
        driver.runToStop(driver.marked("""
                TEST_CASE("local") {
                    record Spot(int x) {}
                    Spot spot = new Spot(4);
                    new Runnable() {
                        int runs = 1;
                        public void run() {
                            CHECK(spot.x() > runs); // break
                        }
                    }.run();
                }
                """));
        assertThat(driver.evaluate("spot.x() + runs + new Spot(10).x()")).isEqualTo("15");
        assertThat(driver.evaluate(1, "spot")).isEqualTo("Spot[x=4]");
        assertThat(driver.finish().verdicts()).containsExactly("PASS local");
    }

    @Test
    void aChangedValueTakesEffectAndGivesNoVerdict() {
        driver.runToStop(driver.marked("""
                TEST_CASE("tampered") {
                    int n = 1;
                    System.out.print(n); // break
                    CHECK(n == 2);
                }
                """));
        assertThat(driver.evaluate("n = 2")).isEqualTo("2");
        assertThat(driver.locals(0)).containsExactly("n = 2");
        TestResult result = driver.finish().only();
        assertThat(result.output()).isEqualTo("2");
        assertThat(result.status()).isEqualTo(Status.STALE);
        driver.clear();
        assertThat(driver.runThrough("%tests tampered").only().status()).isEqualTo(Status.FAILED);
    }

    @Test
    void aCallThatMayHaveChangedAnUnreadableObjectGivesNoVerdict() {
        driver.runToStop(driver.marked("""
                TEST_CASE("skipped a word") {
                    var readers = List.of(new Scanner("a b"));
                    CHECK(readers.get(0).next().equals("b")); // break
                }
                """));
        driver.evaluate("readers.get(0).next()");
        assertThat(driver.finish().only().status()).isEqualTo(Status.STALE);
        driver.clear();
        driver.runThrough("%drop skipped a word");
    }

    @Test
    void laterTestsDoNotRestOnWhatTheDebuggerChanged() {
        driver.runThrough(
                "var names = new ArrayList<String>(); class Till { static int coins; static void pay() { coins++; } }");
        driver.runToStop(driver.marked("names.size(); // break"));
        driver.evaluate("Till.pay()");
        driver.finish();
        assertThat(driver.runThrough("TEST_CASE(\"no coins\") { CHECK(Till.coins == 0); }")
                        .verdicts())
                .containsExactly("PASS no coins");
        driver.runThrough("var names = new ArrayList<String>();");
        driver.runToStop("names.size(); // break");
        driver.evaluate("names.add(\"x\")");
        driver.finish();
        assertThat(driver.runThrough("names").value()).contains("x");
        assertThat(driver.runThrough("TEST_CASE(\"no names\") { CHECK(names.isEmpty()); }")
                        .verdicts())
                .containsExactly("PASS no names");
    }

    @Test
    void expandsObjectsAndLongListsWithoutRunningTheirCode() {
        driver.runThrough("""
                class Link { Link next; int[] data = new int[250]; public String toString() { throw new Error(); } }
                var link = new Link(); link.next = link; link.data[249] = 9;
                """);
        int data = driver.referenceOf(driver.referenceOf(driver.referenceOf(0, "link"), "next"), "data");
        assertThat(driver.list(data)).hasSize(101).startsWith("[0] = 0").endsWith("… = 150 more");
        assertThat(driver.list(driver.referenceOf(driver.referenceOf(data, "…"), "…")))
                .hasSize(50)
                .endsWith("[249] = 9");
    }

    @Test
    void stopsOnAFailedCheckAndWhereAnUncaughtExceptionWasThrown() {
        driver.debugger().setFilters(List.of(StopFilter.FAILED_CHECKS, StopFilter.UNCAUGHT_EXCEPTIONS));
        driver.runThrough("""
                int share(int sweets, int children) {
                    try { return sweets / children; }
                    finally { sweets = -1; }
                }
                try { share(1, 0); } catch (ArithmeticException expected) {}
                TEST_CASE("expected") { CHECK_THROWS(share(2, 0)); }
                """);
        assertThat(driver.runToStop("""
                        TEST_CASE("shares") {
                            int sweets = 7;
                            CHECK(share(sweets, 2) == 4);
                            CHECK(share(3, 0) == 0);
                            SECTION("bare") { share(4, 0); }
                        }
                        """)).isEqualTo("test \"shares\":3");
        assertThat(driver.locals(0)).containsExactly("CHECK failed = got 3 != 4", "sweets = 7");
        assertThat(driver.step(CONTINUE)).isEqualTo("share:2 < test \"shares\":4");
        assertThat(driver.evaluate("sweets")).isEqualTo("3");
        assertThat(driver.step(CONTINUE)).isEqualTo("share:2 < test \"shares\":5");
        assertThat(driver.locals(0).get(0)).contains("exception", "/ by zero");
        assertThat(driver.finish().only().status()).isEqualTo(Status.ERROR);

        assertThat(driver.runToStop("""
                        { int left = 1;
                        try { throw new Error(); }
                        finally { left = 0; } }""")).isEqualTo("statement:2");
        assertThat(driver.evaluate("left")).isEqualTo("1");
        driver.finish();

        driver.debugger().setFilters(List.of(StopFilter.ALL_EXCEPTIONS));
        assertThat(driver.runToStop("try { share(1, 0); } catch (ArithmeticException expected) {}"))
                .isEqualTo("share:2 < statement:1");
        driver.finish().ok();
    }

    @Test
    void aTestsTimeLimitStandsStillWhileItIsStopped() throws InterruptedException {
        driver.runToStop(driver.marked("TEST_CASE(\"patient\", \"[!timeout=1]\") { CHECK(true); } // break"));
        Thread.sleep(1100);
        assertThat(driver.finish().verdicts()).containsExactly("PASS patient");
    }

    @Test
    void aTimeOutIsNoVerdictWhileTheDebuggerSlowsTheCode() {
        assertThat(driver.runThrough("TEST_CASE(\"slowed\", \"[!timeout=0.1]\") { while (true) { } }")
                        .only()
                        .status())
                .isEqualTo(Status.STALE);
        driver.runThrough("%drop slowed");
    }

    @Test
    void anInterruptEndsStoppedCodeBeforeItsLineRuns() {
        driver.runThrough("int reached = 0;");
        driver.runToStop(driver.marked("reached = 1; // break"));
        driver.cells.session.interrupt();
        assertThat(driver.ended().error().orElseThrow().kind()).isEqualTo(CellError.Kind.INTERRUPTED);
        assertThat(driver.runThrough("reached").value()).isEqualTo("0");

        driver.runToStop(driver.marked("TEST_CASE(\"cut short\") { CHECK(true); } // break"));
        driver.evaluate("1");
        driver.cells.session.interrupt();
        assertThat(driver.ended().only().status()).isEqualTo(Status.STALE);
        assertThat(driver.debugger().stop()).isEmpty();
    }

    @Test
    void pausesALoopAndHoldsTheOtherThreads() throws InterruptedException {
        driver.runThrough(
                "var turns = new java.util.concurrent.atomic.AtomicLong(); var going = new boolean[] {true};");
        driver.begin("""
                {
                    Runnable spin = () -> {
                        while (going[0]) {
                            turns.incrementAndGet();
                        }
                    };
                    var other = new Thread(spin);
                    other.start();
                    spin.run();
                    other.join();
                }
                """);
        while (driver.list(0).contains("turns = 0")) {
            Thread.sleep(5);
        }
        driver.debugger().pause();
        assertThat(driver.nextStop()).isNotEqualTo("ended");
        assertThat(driver.evaluate("long before = turns.get(); Thread.sleep(50); turns.get() - before <= 1"))
                .isEqualTo("true");
        driver.evaluate("going[0] = false");
        driver.finish().ok();
    }
}
