package litmus.internal.scenario;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import litmus.internal.session.Completeness;
import litmus.result.Status;
import litmus.result.TestResult;
import litmus.session.CellError;
import litmus.session.Event;
import litmus.session.SessionOptions;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceTest {
    private static final SessionDriver driver = new SessionDriver();

    @BeforeAll
    static void declare() {
        driver.run("""
                int fact(int n) {
                    if (n <= 1) {
                        return 1;
                    }
                    return n * fact(n - 1);
                }
                class Node {
                    int value; Node next;
                    Node(int value) { this.value = value; }
                    void link(Node other) {
                        next = other;
                    }
                }""").ok();
    }

    @AfterAll
    static void close() {
        driver.close();
    }

    @BeforeEach
    void endChapter() {
        driver.run("%scope").ok();
    }

    @Test
    void aCellShowsItsCallsAndTheirTables() {
        SessionDriver.Ran ran = driver.run("""
                // A comment may come first.
                %%trace
                int sum = 0;
                var row = new int[] {2, 1};
                int[] alias = row;
                for (int i = 0; i < 2; i++) {
                    sum += fact(row[i]);
                    alias[i] = 0;
                }
                System.out.println("done");
                sum""");
        assertThat(ran.value()).isEqualTo("3");
        assertThat(ran.output()).isEqualTo("done\n");
        assertThat(plain(ran)).startsWith("""
                cell N
                ├ fact(n = 2) → 2
                │ └ fact(n = 1) → 1
                └ fact(n = 1) → 1

                cell N
                  line  code                           sum  row     alias   i  output
                     3  int sum = 0;                   0
                     4  var row = new int[] {2, 1};         [2, 1]
                     5  int[] alias = row;                          [2, 1]
                     6  for (int i = 0; i < 2; i++) {                       0
                     7      sum += fact(row[i]);       2                               fact(2) → 2
                     8      alias[i] = 0;                   [0, 1]  [0, 1]
                     6  for (int i = 0; i < 2; i++) {                       1
                     7      sum += fact(row[i]);       3                               fact(1) → 1
                     8      alias[i] = 0;                   [0, 0]  [0, 0]
                     6  for (int i = 0; i < 2; i++) {                       2
                    10  System.out.println("done");                            done
                    11  sum

                fact(n = 2) → 2
                  line  cell N                   n
                        at the start             2
                     2  if (n <= 1) {
                     5  return n * fact(n - 1);     fact(1) → 1
                                                    returns 2
                """);
        assertThat(driver.run("sum + row.length").value()).isEqualTo("5");
    }

    @Test
    void fieldsAndElementsAreNamedWhereTheyChange() {
        driver.run("Node first = new Node(1); int visits = 7; void visit() { visits++; }")
                .ok();
        assertThat(rows(driver.run("""
                %%trace
                Node second = new Node(2);
                first.link(second);
                second.value = 5;
                visit();
                int[] large = new int[500];
                large[321] = 4;
                var ages = new TreeMap<String, Integer>();
                ages.put("ann", 3);
                var text = new StringBuilder();
                text.append("<b>");""")))
                .contains(
                        "Node second = new Node(2); second = Node#1{value=2, next=null}",
                        "first.next = Node#1{value=2, next=null}",
                        "first.next.value = 5",
                        "second.value = 5",
                        "visits = 7",
                        "visit(); visits = 8",
                        "large[321] = 4",
                        "{\"ann\"=3}",
                        "\"<b>\"",
                        "Node.link(other = Node#1{value=2, next=null}) (on Node#2)",
                        "this.next");
    }

    @Test
    void aFailedTestOpensAtTheCallsOfItsCheck() {
        driver.run("""
                var seen = new ArrayList<Integer>();
                TEST_CASE("factorials") {
                    seen.add(fact(2)); CHECK(seen.size() == 1); CHECK(fact(3)
                        == 7);
                    fact(1);
                }""");
        List<TestResult> verdicts = driver.session.results();
        SessionDriver.Ran ran = driver.run("%trace factor").ok();

        assertThat(ran.rows()).isEmpty();
        assertThat(driver.session.results()).isEqualTo(verdicts);
        assertThat(driver.run("seen").value()).isEqualTo("[2]");
        assertThat(rows(ran))
                .contains("FAIL factorials", "fact(n = 3) → 6 <<", "fails: got 6 != 7")
                .containsOnlyOnce("<<");
        Document page = html(ran);
        assertThat(page.select("details[open] > summary").eachText())
                .hasSize(2)
                .last()
                .asString()
                .startsWith("fact(n = 3) → 6");
        assertThat(page.select("script, style")).isEmpty();
    }

    @Test
    void aFailureIsFoundInAFoldedLoopAPropertyAndALatePass() {
        assertThat(rows(driver.run("""
                %%trace
                TEST_CASE("loop") {
                    for (int i = 0; i < 1000; i++) {
                        CHECK(fact(i % 5) + i != 709 || i != 703);
                    }
                }"""))).contains("1,357 lines folded 703", "fact(n = 3) → 6 <<");
        assertThat(
                        rows(
                                driver.run(
                                        "%%trace\nTEST_CASE(\"property\") {\nFOR_ALL(int x) {\nCHECK(fact(Math.abs(x % 9)) < 24); } }")))
                .contains("fact(n = 4) → 24 <<")
                .containsOnlyOnce("<<");
        assertThat(
                        rows(
                                driver.run(
                                        "%%trace\n%%test \"passes\"\nint n = GENERATE_FROM(IntStream.range(0, 40).boxed().toList());\nCHECK(n != 33 || fact(2) == 0);")))
                .contains("pass 34", "fact(n = 2) → 2 <<");
    }

    @Test
    void anExceptionIsFollowedToWhereItBegan() {
        SessionDriver.Ran ran = driver.run("""
                %%trace
                class Odd extends RuntimeException { Odd() { super("odd <i>"); } }
                void inner(int n) { if (n == 40) throw new Odd(); }
                void outer(int n) { inner(n); }
                for (int i = 0; i < 50; i++) {
                    outer(i);
                }""");
        assertThat(ran.error()).isPresent();
        assertThat(rows(ran)).contains("outer(n = 40) throws Odd: odd <i>\n", "inner(n = 40) throws Odd: odd <i> <<");
        assertThat(html(ran).select("i")).isEmpty();
    }

    @Test
    void longLoopsAndDeepRecursionFold() {
        SessionDriver.Ran ran = driver.run("""
                %%trace
                int deep(int n) { return n == 0 ? 0 : 1 + deep(n - 1); }
                int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
                long steps = 0;
                for (int i = 0; i < 3_000_000; i++) {
                    steps++;
                }
                deep(100_000);
                fib(25);
                fact(3)""");
        assertThat(ran.value()).isEqualTo("6");
        assertThat(html(ran).text())
                .contains(
                        "over 1,000,000 lines folded 3000000 3000000",
                        "deep(n = 99961) → 99961",
                        "… 99,961 more calls",
                        "fib(n = 23) → 28657",
                        "fact(n = 1) → 1");
        assertThat(html(ran).outerHtml().length()).isLessThan(1_500_000);
        assertThat(plain(ran).lines().count()).isLessThan(400);
    }

    @Test
    void theCodeDoesWhatItDoesUntraced() {
        driver.run("""
                int open, touched;
                void endless() { open++; try { endless(); } finally { open--; } }
                class Shy { static { touched++; } static int value; }
                class Loud { public String toString() { touched++; return ""; } public int hashCode() { return touched++; } }
                var mine = ThreadLocal.withInitial(() -> 0); mine.set(5);
                var old = new Node(0); int hash = old.hashCode();""").ok();
        assertThat(driver.run("""
                %%trace
                try { endless(); } catch (StackOverflowError expected) { }
                if (open < 0) Shy.value = 1;
                var loud = List.of(new Loud());
                var lazy = Stream.of(1).peek(n -> touched++);
                Object dropped = new Node(1);
                var weak = new java.lang.ref.WeakReference<>(dropped);
                dropped = null;
                System.gc();
                List.of(open, touched, mine.get(), old.hashCode() == hash, weak.get() == null)""").value()).isEqualTo("[0, 0, 5, true, true]");
    }

    @Test
    void otherThreadsGetTreesOfTheirOwnAndOtherCellsTestsNone() {
        driver.run("int base() { return 1; }\nTEST_CASE(\"elsewhere\") { CHECK(base() == fact(1)); }")
                .ok();
        assertThat(rows(driver.run("""
                %%trace
                int base() { return 2 - 1; }
                var helper = new Thread(() -> fact(2), "helper");
                helper.start();
                helper.join();""").ok()))
                .contains("thread \"helper\"\n└ lambda()\n └ fact(n = 2) → 2")
                .doesNotContain("elsewhere", "base()");
    }

    @Test
    void codeThatIsStoppedKeepsItsTrace() {
        SessionDriver.Ran interrupted =
                driver.interruptingAt("go").run("%%trace\nfact(2);\nSystem.out.println(\"go\");\nwhile (true) { }");
        assertThat(interrupted.error().orElseThrow().kind()).isEqualTo(CellError.Kind.INTERRUPTED);
        assertThat(rows(interrupted)).contains("fact(n = 2) → 2");

        SessionDriver.Ran timedOut = driver.run(
                "%%trace\nTEST_CASE(\"spins\", \"[!timeout=0.3]\") { int n = 0;\nwhile (n >= 0) {\nn = fact(2); } }");
        assertThat(timedOut.only().status()).isEqualTo(Status.ERROR);
        assertThat(timedOut.only().failures().get(0).message()).startsWith("It timed out");
        assertThat(rows(timedOut)).contains("test \"spins\" was stopped", "lines folded");
    }

    @Test
    void aTracedCellIsSetUpAndDefinitionsLikeAnyOther() {
        driver.run(
                        "set-up",
                        "%%trace\nint twice(int n) { return 2 * n; }\nvar doubled = new ArrayList<>(List.of(twice(2)));")
                .ok();
        driver.run("TEST_CASE(\"replayed\") { CHECK(doubled.remove(0) == 4); }").ok();
        assertThat(driver.run("int twice(int n) { return n + n + 1; }").verdicts())
                .singleElement()
                .asString()
                .startsWith("FAIL replayed");
        assertThat(driver.session.completeness("%%trace\nfact(1);")).isEqualTo(Completeness.INCOMPLETE);
        assertThat(driver.session.completeness("%%trace\nfact(1);\n")).isEqualTo(Completeness.COMPLETE);
        assertThat(driver.session.completeness("%%trace\nif (true) {\n")).isEqualTo(Completeness.INCOMPLETE);
    }

    @Test
    void drawingTakesAStepBeforeEachLineAndAtEachReturn() {
        driver.run("int[] earlier = {7}; int unnamed = 1;").ok();
        String steps = plain(driver.run("%%trace --draw\nint[] same = earlier;\nsame[0] = fact(1);")
                .ok());
        assertThat(steps.lines().filter(line -> line.startsWith("Step")).map(line -> line.replaceFirst(".*?: ", "")))
                .containsExactly(
                        "int[] same = earlier;",
                        "same[0] = fact(1);",
                        "if (n <= 1) {",
                        "return 1;",
                        "fact returns 1",
                        "The cell has ended");
        assertThat(steps).contains("earlier → #1, same → #1").doesNotContain("unnamed");
    }

    @Test
    void misuseIsExplained() {
        driver.run("TEST_CASE(\"twin one\") { CHECK(true); } TEST_CASE(\"twin two\", \"[!once]\") { CHECK(true); }")
                .ok();
        assertThat(driver.run("%trace").text()).contains("needs the name of a test");
        assertThat(driver.run("%trace fact(3)").text())
                .contains("There is no test \"fact(3)\"", "put it below %%trace");
        assertThat(driver.run("%trace twin").text()).contains("\"twin one\" or \"twin two\"");
        assertThat(driver.run("%trace twin two").text()).contains("cannot be traced aside: it is tagged [!once]");
        assertThat(driver.run("%%trace fact(3)").text()).contains("takes only --draw");
        assertThat(driver.run("%%trace\nint unused() { return 0; }").ok().text())
                .contains("ran no code");
        assertThat(driver.run("%%trace\nint x = ;")
                        .error()
                        .orElseThrow()
                        .location()
                        .line())
                .isEqualTo(2);
    }

    @Test
    void aProjectsSourcesAndTestsAreTraced(@TempDir Path folder) throws IOException {
        new SampleProject(folder).withJUnit().main("Till", """
                        public class Till { int total;
                            public int add(int pence) {
                                total -= pence;
                                return total;
                            } }""").test("TillTest", """
                        class TillTest {
                            @Test void other() { new Till().add(9); }
                            @Test void adds() {
                                Till till = new Till();
                                assertEquals(5,
                                    till.add(5));
                            } }""");
        try (SessionDriver own = new SessionDriver(SessionOptions.builder().directory(folder))) {
            own.run("%project --tests");
            assertThat(rows(own.run("%%trace\nnew shop.Till().add(2)")))
                    .contains("Till.add(pence = 2) → -2\n line shop/Till.java", "4 total -= pence; -2");
            assertThat(rows(own.run("%trace adds").ok()))
                    .contains("FAIL TillTest.adds", "Till.add(pence = 5) → -5 (on Till#1) <<", "total -= pence; -5")
                    .doesNotContain("other");
            assertThat(rows(own.run("""
        %%trace
        %%test
        import org.junit.jupiter.api.*;
        class InCell { @Test void fails() { Assertions.assertEquals(1, new shop.Till().add(1)); } }""")))
                    .containsOnlyOnce("test \"InCell.fails\"")
                    .contains("Till.add(pence = 1) → -1 (on Till#1) <<");
        }
    }

    private static String plain(SessionDriver.Ran ran) {
        return ran.all(Event.Display.class).stream()
                .map(display -> display.data().get("text/plain") + "\n")
                .collect(joining())
                .replaceAll("cell \\d+", "cell N");
    }

    /** Without the spaces that line the columns up. */
    private static String rows(SessionDriver.Ran ran) {
        return plain(ran).replaceAll(" +", " ");
    }

    private static Document html(SessionDriver.Ran ran) {
        return Jsoup.parse(ran.all(Event.Display.class).stream()
                .map(display -> display.data().getOrDefault("text/html", ""))
                .collect(joining()));
    }

    @Test
    void aTestThatOnlyTheTraceMakesTooSlowGetsItsTrueVerdict() {
        driver.run("""
                void slowIfTraced() throws Exception {
                    if ((boolean) Class.forName("litmus.internal.step.Steps").getMethod("haveListeners").invoke(null)) {
                        Thread.sleep(60_000);
                    }
                }
                var done = new ArrayList<String>();""").ok();
        SessionDriver.Ran ran = driver.run("""
                %%trace
                TEST_CASE("hurried", "[!timeout=1]") { slowIfTraced(); CHECK(done.add("hurried")); }
                TEST_CASE("follows") { CHECK(done.size() == 1); }""");
        assertThat(ran.verdicts()).containsExactly("PASS hurried", "PASS follows");
        assertThat(ran.text()).contains("slowIfTraced()", "A test timed out in this trace.");
        assertThat(driver.run("%trace hurried").text()).startsWith("STALE hurried: it timed out while");
    }
}
