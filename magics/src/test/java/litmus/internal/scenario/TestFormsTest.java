package litmus.internal.scenario;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import litmus.internal.session.TestPlan;
import litmus.report.FileResults;
import litmus.report.Reporter;
import litmus.result.Row;
import litmus.result.Status;
import litmus.result.Summary;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;
import litmus.session.Event;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TestFormsTest {
    private static final SessionDriver driver = new SessionDriver();

    @BeforeEach
    void newScope() {
        driver.run("%scope").ok();
    }

    @AfterAll
    static void close() {
        driver.close();
    }

    @Test
    void templatesAreCompiledOncePerType() {
        SessionDriver.Ran ran = driver.run("""
                class Holder<T> implements AutoCloseable { static int open; List<T> items = new ArrayList<>(); Holder() { open++; } public void close() { open--; } }
                TYPE_LIST(Stacks, ArrayDeque<Integer>, LinkedList<Integer>);
                TEMPLATE_TEST_CASE("wraps", "", int, long) { TestType n = Integer.MAX_VALUE; n++; CHECK(n > new TestType()); Map<TestType, TestType> m; }
                TEMPLATE_TEST_CASE("maps", "", HashMap<String, List<int[]>>) { CHECK(new TestType().getClass() == TestType.class); }
                TEMPLATE_LIST_TEST_CASE("pops", "[stack]", Stacks) { var s = new TestType(); s.push(1); CHECK(s.pop() == 1); }
                TEMPLATE_TEST_CASE_METHOD(Holder, "holds", "", int) { SECTION("a") { items.add(1); } SECTION("b") { CHECK(items.isEmpty() && open == 1); } }
                TEMPLATE_LIST_TEST_CASE_METHOD(Holder<TestType>, "nests", "", Stacks) { items.add(new TestType()); }
                """);
        assertThat(ran.verdicts())
                .as(ran.text())
                .containsExactly(
                        "FAIL wraps <int>",
                        "PASS wraps <long>",
                        "PASS maps <HashMap<String, List<int[]>>>",
                        "PASS pops <ArrayDeque<Integer>>",
                        "PASS pops <LinkedList<Integer>>",
                        "PASS holds <int>",
                        "PASS nests <ArrayDeque<Integer>>",
                        "PASS nests <LinkedList<Integer>>");
        assertThat(driver.run("TYPE_LIST(Stacks, Stack<Integer>);").verdicts())
                .hasSize(4)
                .allMatch(verdict -> verdict.startsWith("STALE"));
    }

    @Test
    void generatorsAndBddSectionsMultiply() {
        TestResult result = driver.test("""
                SCENARIO("pairs") {
                    int n = GENERATE(1, 2);
                    GIVEN("a") {
                        WHEN("b") { String s = GENERATE_FROM(new TreeSet<>(Set.of("x", "y"))); System.out.print(n + s + " "); CHECK(n + s.length() < 3); }
                        AND_THEN("c") { System.out.print(n + "c "); }
                    }
                }""");
        assertThat(result.name()).isEqualTo("Scenario: pairs");
        assertThat(result.output()).isEqualTo("1x 1y 1c 2x 2y 2c ");
        assertThat(result.failures().get(1).captures()).containsExactly("n := 2", "s := \"y\"");
        assertThat(result.failures().get(1).sections()).containsExactly("Given: a", "When: b");
    }

    @Test
    void limitsOnSectionsAreErrors() {
        driver.run("void nest(int depth) { SECTION(\"s\") { if (depth > 1) nest(depth - 1); } }")
                .ok();
        assertThat(driver.test("TEST_CASE(\"t\") { nest(100); }").status()).isEqualTo(Status.PASSED);
        assertThat(driver.failure("nest(101);").message()).contains("100 deep");
        assertThat(driver.failure("GENERATE_FROM(Stream.iterate(0, n -> n + 1)::iterator);")
                        .message())
                .contains("100,000 passes");
    }

    @Test
    void exoticTestsReturnTheirVerdictsBetweenTheirCellsHooks() {
        SessionDriver.Ran ran = driver.run("""
                %%test [net][!lock=port]
                StringBuilder log = new StringBuilder();
                EXO_TEST(number, { int a = 1, b = 2; log.append("1"); return a + b; });
                EXO_TEST(zero, { return 0; });
                log.append("-");
                EXO_TEST(skips, { EXO_SKIP("no route"); return false; });
                EXO_TEST_DISABLED(off, { log.append("never"); return false; });
                EXO_TEST(last, { log.append("2"); return List.of(1).stream().allMatch(n -> { return n < 0 || true; }); });
                EXO_SETUP({ log.append("("); return true; });
                EXO_TEARDOWN({ log.append(")"); return 1; });
                """);
        assertThat(ran.verdicts()).containsExactly("PASS number", "FAIL zero", "SKIP skips", "SKIP off", "PASS last");
        assertThat(ran.rows().get(0).result().test().tags().names()).containsExactly("net", "!lock=port");
        assertThat(driver.run("log").value()).isEqualTo("(1-2)");
    }

    @Test
    void aHookThatDoesNotPassDecidesForItsTests() {
        String tests = "EXO_TEST(a, { return true; }); EXO_TEST(b, { return true; });";
        SessionDriver.Ran failed = driver.run(
                "hooks",
                "EXO_SETUP({ return 0; }); EXO_TEARDOWN({ System.out.print(\"released\"); return 1; });" + tests);
        assertThat(failed.verdicts()).containsExactly("FAIL a", "FAIL b");
        assertThat(failed.output()).isEqualTo("released");
        assertThat(driver.run("hooks", "EXO_SETUP({ EXO_SKIP(\"no\"); return 1; });" + tests)
                        .verdicts())
                .containsExactly("SKIP a", "SKIP b");
        assertThat(driver.run("hooks", "EXO_TEARDOWN({ return false; });" + tests)
                        .verdicts())
                .containsExactly("PASS a", "FAIL b");
        assertThat(driver.run("other", "\nEXO_TEST(a, { return true; });").text())
                .contains("Two EXO_TESTs are named a", "line 2", "line 1");
        assertThat(driver.run("EXO_SETUP({ return 1; }); EXO_SETUP({ return 1; });")
                        .text())
                .contains("may have one EXO_SETUP");
    }

    @Test
    void ctestDoRunsTheMatchingTestsSideBySide() {
        driver.run("""
                Phaser meeting = new Phaser(1);
                void meet(String name) { meeting.arriveAndAwaitAdvance(); System.out.print(name); if (name == null) ctest_panic("none"); }
                CTEST_TEST_IS(CTEST_TEST_NAME("ct one") CTEST_TEST_FUNC(meet) CTEST_TEST_ARG("1") CTEST_TEST_LVL(5));
                CTEST_TEST_IS(CTEST_TEST_NAME("ct two") CTEST_TEST_FUNC(meet) CTEST_TEST_ARG(NULL) CTEST_TEST_LVL(6));
                TEST_CASE("ct low", "[!level=1]") { }
                """);
        SessionDriver.Ran ran = driver.run(
                "meeting.register(); for (var test : ctest_do(0, 5, \"^ct [[:alpha:]]+$\")) System.out.println(test.name() + \" \" + ctest_state2str(test.state()));");
        assertThat(ran.output()).isEqualTo("ct one PASS\nct two PANIC\n");
        assertThat(ran.rows()).extracting(row -> row.result().output()).containsExactly("1", "null");
        assertThat(driver.run("ctest_do(CTEST_DRY_RUN, 0, \"^ct\").size()").text())
                .isEqualTo("ct one\nct two\nct low\n3\n");
        assertThat(driver.run("ctest_do(0, 0, \"(\");").error().orElseThrow().kind())
                .isEqualTo(CellError.Kind.USAGE);
    }

    @Test
    void locksAndSerialTestsNeverOverlap() {
        String body = "{ CHECK(inside.incrementAndGet() == 1); Thread.sleep(20); inside.decrementAndGet(); }\n";
        driver.run("var inside = new java.util.concurrent.atomic.AtomicInteger();\n"
                        + ("TEST_CASE(\"locked\", \"[!lock=x]\") " + body).repeat(3)
                        + ("TEST_CASE(\"locked\", \"[!serial]\") " + body).repeat(2))
                .ok();
        List<TestResult> results = driver.session.run(
                new TestPlan(test -> test.name().equals("locked"), UnaryOperator.identity(), true, Optional.empty()));
        assertThat(Summary.of(results)).isEqualTo(new Summary(5, 0, 0));
    }

    @Test
    void hiddenTestsRunOnlyWhenAskedFor() {
        assertThat(driver.run("TEST_CASE(\"hidden\", \"[.slow]\") { CHECK(false); }")
                        .ok()
                        .rows())
                .isEmpty();
        assertThat(driver.session.run(TestPlan.of(test -> test.tags().has("slow"))))
                .extracting(TestResult::status)
                .containsExactly(Status.FAILED);
    }

    @Test
    void onlyAPointsCellHasAValue() {
        String tests =
                "TEST_CASE(\"a\", \"[!points=2.5]\") { } TEST_CASE(\"b\") { CHECK(false); } TEST_CASE(\"c\") { SKIP(\"\"); }\n1 + 1";
        assertThat(driver.run("%%test\n" + tests).all(Event.Value.class)).isEmpty();
        assertThat(driver.run("%%test --points\n" + tests).all(Event.Value.class))
                .containsExactly(new Event.Value(Map.of("text/plain", "2.5")));
    }

    @Test
    void aMalformedTestGetsTheRightFormAndSparesItsNeighbours() {
        List<String[]> rows = """
                TEST_CASE("t", "fast") { } => as in "[fast][math]"
                TEST_CASE("t", "[!sometimes]") { } => Unknown tag [!sometimes]
                TEST_CASE(name) { } => Expected a string literal
                TEST_CASE("t"); => TEST_CASE is written TEST_CASE("name", "[tags]") { … }
                TEST_CASE("t") { CHECK(1, 2); } => CHECK takes 1 argument, as in CHECK(condition)
                TEST_CASE("t") { SECTION("a"); } => SECTION needs a block
                TEST_CASE("t") { int n = ; } => illegal start of expression
                TEST_CASE("t") { int n = 1; CONSTEVAL_CHECK(n == 1); } => needs a constant expression
                TEMPLATE_LIST_TEST_CASE("t", "", Nothing) { } => TYPE_LIST(Nothing, int, String);
                EXO_TEST(silent, { int n = 1; }); => must return its verdict
                EXO_TEST(wordy, { return "yes"; }); => returns a boolean or an integer
                CTEST_TEST_IS(CTEST_TEST_NAME("n")); => CTEST_TEST_FUNC(method)
                """.lines().map(line -> line.split(" => ")).toList();
        List<Row> results = driver.run(
                        rows.stream().map(row -> row[0] + "\n").collect(joining()) + "TEST_CASE(\"fine\") { }")
                .rows();
        for (int at = 0; at < rows.size(); at++) {
            assertThat(results.get(at).result().status()).as(rows.get(at)[0]).isEqualTo(Status.ERROR);
            assertThat(results.get(at).result().failures().get(0).message()).contains(rows.get(at)[1]);
            assertThat(results.get(at).result().failures().get(0).location().line())
                    .as(rows.get(at)[0])
                    .isEqualTo(at + 1);
        }
        assertThat(results.get(rows.size()).result().status()).isEqualTo(Status.PASSED);
    }

    @Test
    void aCellMayRegisterAReporter() throws IOException {
        driver.run("""
                import litmus.report.*;
                class Counting implements Reporter {
                    String unit = "";
                    public boolean configure(String key, String value) { unit = value; return key.equals("unit"); }
                    public void report(List<FileResults> files, Appendable out) throws IOException { out.append(files.size() + unit); }
                }
                REGISTER_REPORTER("counting", Counting);""").ok();
        Reporter reporter = driver.session.reporter("counting").orElseThrow();
        StringBuilder out = new StringBuilder();
        assertThat(reporter.configure("unit", " file")).isTrue();
        reporter.report(List.of(new FileResults("f", driver.session.results())), out);
        assertThat(out).hasToString("1 file");
        assertThat(reporter.configure("other", "")).isFalse();
    }

    @Test
    void listingRunsNothingAndDeferredTestsNameALaterCell() {
        String first = "int n = 1;\nSystem.out.print(\"ran\");\nTEST_CASE(\"n\") { CHECK(n == 1); }";
        try (SessionDriver listing = new SessionDriver(SessionOptions.builder().mode(SessionOptions.Mode.LIST))) {
            assertThat(listing.run("!echo ran\n" + first).text()).isEmpty();
            assertThat(listing.session.tests()).extracting(TestInfo::name).containsExactly("n");
        }
        try (SessionDriver deferred = new SessionDriver(SessionOptions.builder().mode(SessionOptions.Mode.DEFERRED))) {
            assertThat(deferred.run(first).rows()).isEmpty();
            deferred.run("n = 2;");
            assertThat(deferred.session
                            .run(new TestPlan(test -> true, UnaryOperator.identity(), true, Optional.empty()))
                            .get(0)
                            .reason())
                    .contains("cell 2, line 1", "variable n");
        }
    }

    @Test
    void aLargeCellKeepsEachTestsOwnVerdictThoughItIsCompiledInHalves() {
        driver.run("%scope\nint same(int n) { return n; }").ok();
        List<String> bodies = List.of(
                "CHECK(same(1) == 1);", "CHECK(same(1) == 2);", "int n = \"text\";", "CHECK(absent(1));", "int n = ;");
        List<String> labels = List.of("PASS", "FAIL", "ERROR", "WAIT", "ERROR");
        StringBuilder cell = new StringBuilder();
        List<String> expected = new ArrayList<>();
        for (int n = 0; n < 1500; n++) {
            int kind = n % 301 < bodies.size() ? n % 301 : 0;
            cell.append("TEST_CASE(\"t" + n + "\") { " + bodies.get(kind) + " }\n");
            expected.add(labels.get(kind) + " t" + n);
        }
        assertThat(driver.run(cell.toString()).verdicts()).isEqualTo(expected);
    }
}
