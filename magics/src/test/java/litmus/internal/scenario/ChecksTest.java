package litmus.internal.scenario;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import litmus.internal.report.FailureText;
import litmus.result.Checks;
import litmus.result.DiffLine;
import litmus.result.Failure;
import litmus.result.SectionResult;
import litmus.result.Status;
import litmus.result.TestResult;
import litmus.session.CellError;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ChecksTest {
    private static final SessionDriver driver = new SessionDriver();

    @BeforeAll
    static void declareHelpers() {
        driver.run("""
                record Point(int x, int y) { }
                class Nasty { public String toString() { throw new IllegalStateException(); } }
                class Endless { public String toString() { while (true) { } } }
                int boom(int n) throws IOException { if (n > 0) throw new IOException("disk " + n); return n; }
                """).ok();
    }

    @AfterAll
    static void close() {
        driver.close();
    }

    @Test
    void aLongChainOfCallsShowsItsEnds() {
        Failure failure = driver.failure("CHECK(\"\"" + ".concat(\"ab\")".repeat(300) + ".length() == 1);");

        String text = String.join("\n", FailureText.of(failure));
        assertThat(text)
                .hasSizeLessThan(12_000)
                .contains("\"\".concat(\"ab\") = \"ab\"", "… = 278 more", ".length() = 600", "got 600 != 1");
    }

    @Test
    void aTestThatIsTooDeepForTheCompilerCostsOnlyItself() {
        String deep = "TEST_CASE(\"deep\") { CHECK(\"\"" + ".trim()".repeat(50_000) + ".isEmpty()); }\n";
        SessionDriver.Ran ran = driver.run("%scope\n" + deep + "TEST_CASE(\"flat\") { CHECK(true); }");

        assertThat(ran.verdicts()).containsExactly("ERROR deep", "PASS flat");
        assertThat(ran.text()).contains("nested too deeply").hasSizeLessThan(2_000);
        assertThat(driver.run("6 * 7").value()).isEqualTo("42");
    }

    @Test
    void aMatchOfAStreamNamesTheElementThatDecidedIt() {
        TestResult result = driver.test("""
                %%test "matches"
                var xs = List.of(2, 4, 5, 7);
                Predicate<Object> isText = x -> x instanceof String;
                CHECK(xs.stream().allMatch(x -> x % 2 == 0));
                CHECK(xs.stream().anyMatch(isText));
                CHECK(Stream.of("a", null).noneMatch(Objects::isNull));
                CHECK(!IntStream.range(0, 9).filter(n -> n > 2).anyMatch(n -> n % 2 == 0));
                CHECK_FALSE(LongStream.of(1, 2).allMatch(n -> n > 0));
                CHECK(!DoubleStream.empty().noneMatch(Double::isNaN));
                CHECK(IntStream.range(0, 100_000).parallel().allMatch(n -> n != 77_777));
                CHECK(Stream.of(new Point(1, 2)).allMatch(p -> xs.stream().anyMatch(x -> x == p.x())));
                CHECK(xs.stream().anyMatch(x -> x > 4) && xs.parallelStream().noneMatch(x -> x == 7));
                CHECK(IntStream.of(1, 0).allMatch(n -> 1 / n == 1));
                CHECK(IntStream.of(1, 0).map(n -> 1 / n).allMatch(n -> true));
                """);

        assertThat(result.failures())
                .extracting(Failure::message)
                .containsExactly(
                        "got false\nallMatch: the element 5, at index 2, does not match",
                        "got false\nanyMatch: none of the 4 elements matches",
                        "got false\nnoneMatch: the element null, at index 1, matches",
                        "got false\nanyMatch: the element 4, at index 1, matches",
                        "got true\nallMatch: all 2 elements match",
                        "got false\nnoneMatch: the stream has no elements",
                        "got false\nallMatch: the element 77777 does not match",
                        "got false\nallMatch: the element Point[x=1, y=2], at index 0, does not match",
                        """
                        got false
                        xs.stream().anyMatch(x -> x > 4): the element 5, at index 2, matches
                        xs.parallelStream().noneMatch(x -> x == 7): the element 7 matches""",
                        "threw java.lang.ArithmeticException: / by zero\nallMatch: the element 0, at index 1, made it throw",
                        "threw java.lang.ArithmeticException: / by zero");
        assertThat(result.failures())
                .allSatisfy(failure ->
                        assertThat(FailureText.of(failure).toString()).doesNotContain("litmus.", "StreamMatch"));
    }

    @Test
    void watchingAMatchChangesNothingThatTheCodeDoes() {
        TestResult result = driver.test("""
                %%test "unchanged"
                class Rules {
                    boolean allMatch(Predicate<String> rule) { return rule == given; }
                    Predicate<String> given = String::isEmpty;
                }
                var seen = new ArrayList<Integer>();
                CHECK(!Stream.of(1, 2, 3).allMatch(n -> seen.add(n) && n < 2));
                CHECK(seen.equals(List.of(1, 2)));
                var rules = new Rules();
                CHECK(rules.allMatch(rules.given));
                CHECK_THROWS_AS(Stream.empty().anyMatch(null), NullPointerException);
                List<? extends Number> numbers = List.of(1);
                CHECK(numbers.stream().allMatch(seen.isEmpty() ? n -> false : Objects::nonNull));
                CHECK(Stream.of("a").noneMatch((Predicate<String> & java.io.Serializable) String::isEmpty));
                CHECK(Stream.of("a").allMatch(Predicate.not(String::isEmpty)));
                """);

        assertThat(result.failures()).isEmpty();
        assertThat(result.checks().passed()).isEqualTo(7);
    }

    @Test
    void aNullInsideACheckIsNamed() {
        assertThat(driver.failure("String name = null, other = null; CHECK(name.equals(other));")
                        .message())
                .endsWith("because \"name\" is null");
        assertThat(driver.failure("Integer count = null; CHECK(count > 1);").message())
                .endsWith("because \"count\" is null");
    }

    @Test
    void aFailureShowsEveryValueThatWasEvaluated() {
        Failure failure = driver.failure(
                "var xs = List.of(1, 2); int n = 1;\nCHECK(xs.get(n) == Integer.MAX_VALUE && boom(1) == 0);");
        assertThat(failure.location().line()).isEqualTo(3);
        assertThat(failure.operands())
                .extracting(operand -> operand.source() + " is " + operand.value())
                .containsExactly(
                        "xs is [1, 2]",
                        "n is 1",
                        "xs.get(n) is 2",
                        "Integer.MAX_VALUE is 2147483647",
                        "xs.get(n) == Integer.MAX_VALUE is false");
    }

    @Test
    void eachKindOfCheckSaysWhatWentWrong() {
        String table = """
                CHECK(1 + 1 == 3); => got 2 != 3
                CHECK(2 < 1); => got 2 >= 1
                CHECK_FALSE('a' != 'b'); => got 'a' != 'b'
                String s = null; REQUIRE(s != null); => got null == null
                CHECK("a\\n".equals("a")); => got "a\\n" != "a"
                CHECK(Arrays.equals(new int[] {1}, new int[] {2})); => got [1] != [2]
                CHECK(boom(2) == 0); => threw java.io.IOException: disk 2
                CHECK(new Nasty() == null); => got <Nasty: toString() threw IllegalStateException> != null
                CHECK_THROWS_AS(boom(0), IOException); => expected IOException, but nothing was thrown
                REQUIRE_THROWS_AS(1 / boom(0), java.io.IOException.class); => expected IOException, but it threw java.lang.ArithmeticException: / by zero
                CHECK_THROWS_MATCHES(boom(1), IOException, withMessageContaining("net")); => java.io.IOException: disk 1 has no message containing "net"
                CHECK_NOTHROW({ boom(1); }); => threw java.io.IOException: disk 1
                CONSTEVAL_CHECK_FALSE(Integer.SIZE == 32); => got 32 == 32
                CONSTEXPR_REQUIRE_THAT("a" + "b", containsSubstring("c")); => "ab" does not contain "c"
                CHECK_THAT(1.5, withinAbs(1, 0.1)); => 1.5 is not within 0.1 of 1.0
                CHECK_THAT(Double.NaN, withinRel(1, 0.5)); => NaN is not within a fraction 0.5 of 1.0
                CHECK_THAT(3L, not(isAnyOf(1, 3))); => 3 is one of [1, 3]
                CHECK_THAT("ab", startsWith("a").and(endsWith("c"))); => "ab" does not end with "c"
                CHECK_THAT("ab", or(matches("a"), hasSize(3))); => "ab" does not match "a", and "ab" does not have size 3
                CHECK_THAT(new int[] {1}, contains(2)); => [1] does not contain 2
                CHECK_THAT(List.of(1, 1, 2), unorderedEquals(List.of(2, 2, 1))); => [1, 1, 2] does not have the same elements as [2, 2, 1]
                FAIL("own " + "words"); => own words
                assert 1 > 2 : "sums"; => sums
                EXO_ASSERT(1 > 2); => got 1 <= 2
                EXO_ASSERT_EQ_INT(1L << 32, 0); => got 4294967296 != 0
                EXO_ASSERT_NE_INT(2, 2); => got 2 == 2
                EXO_ASSERT_EQ_UINT(-1, 1); => got 18446744073709551615 != 1
                EXO_ASSERT_NE_UINT(1, 1); => got 1 == 1
                EXO_ASSERT_EQ_PTR(new Point(1, 2), new Point(1, 2)); => got Point[x=1, y=2] != Point[x=1, y=2]
                EXO_ASSERT_NE_PTR(null, null); => got null == null
                EXO_ASSERT_NULL("x"); => got "x" != null
                EXO_ASSERT_NOT_NULL(null); => got null
                EXO_ASSERT_STR_EQ(null, null); => got null != null
                EXO_ASSERT_STR_NE("a", "a"); => got "a" == "a"
                EXO_ASSERT_MEM_EQ(new byte[] {1, 2, 9}, new byte[] {1, 3, 8}, 2); => first difference at offset 1: 0x02 != 0x03
                EXO_FAIL("why"); => why
                ctest_assert(1 == 2); => got 1 != 2
                ctest_fail("%s is %d%n", ctest_this_test().name(), 3); => t is 3
                CHECK_OUTPUT("a", { System.out.println("b"); }); => it printed "b\\n"
                String s = ""; CHECK_COMPILES({ int n = s; }); => it does not compile: incompatible types: String cannot be converted to int
                CHECK_NOT_COMPILES({ Object o = "x"; }); => it compiles
                REQUIRE_OUTPUT("a", { System.out.print("b"); }); FAIL("went on"); => it printed "b"
                REQUIRE_COMPILES({ int n = ""; }); FAIL("went on"); => it does not compile: incompatible types: String cannot be converted to int
                REQUIRE_NOT_COMPILES({ int n = 1; }); FAIL("went on"); => it compiles
                REQUIRE_OUTPUT("", {}); REQUIRE_COMPILES({}); REQUIRE_NOT_COMPILES({ int n = ""; }); FAIL("went on"); => went on
                CHECK_OUTPUT("a", {}); CHECK_COMPILES({ int n = ""; }); CHECK_NOT_COMPILES({}); => it printed "", it does not compile: incompatible types: String cannot be converted to int, it compiles
                """;
        List<String[]> rows = table.lines().map(line -> line.split(" => ")).toList();
        SessionDriver.Ran ran = driver.run(
                rows.stream().map(row -> "TEST_CASE(\"t\") { " + row[0] + " }").collect(joining("\n")));
        assertThat(ran.rows())
                .extracting(row -> row.result().status() + " "
                        + row.result().failures().stream().map(Failure::message).toList())
                .containsExactlyElementsOf(
                        rows.stream().map(row -> "FAILED [" + row[1] + "]").toList());
    }

    @Test
    void eachKindOfCheckCanPass() {
        TestResult result = driver.test("""
                %%test "all"
                CHECK_THROWS_AS(boom(1), Exception); REQUIRE_NOTHROW(boom(0) + 1); CHECK_THROWS_MATCHES(boom(1), IOException, withMessageContaining("disk"));
                CONSTEVAL_REQUIRE("a" + "b" == "ab"); CONSTEXPR_CHECK("a" + "b" == "ab" && (byte) 200 < 0); CONSTEXPR_CHECK_FALSE(0.1 + 0.2 == 0.3);
                CHECK_THAT(101, withinRel(100, 0.01)); CHECK_THAT(Map.of("k", 1), and(contains("k"), hasSize(1))); CHECK_THAT(Set.of(2, 1), unorderedEquals(new int[] {1, 2}));
                CHECK_THAT(4, new ValueMatcher<Integer>() { public boolean match(Integer n) { return n % 2 == 0; } public String describe(Integer n, boolean m) { return ""; } });
                EXO_ASSERT_EQ_PTR(null, null); EXO_ASSERT_STR_NE(null, "a"); EXO_ASSERT_MEM_EQ(new byte[] {1, 2}, new byte[] {1, 3}, 1); SUCCEED("fine");
                int read; WITH_INPUT("3\\n4\\n") { read = new Scanner(System.in).nextInt() + new Scanner(System.in).nextInt(); }
                CHECK_OUTPUT("7", { System.out.println(read++); }); CHECK(read == 8);
                CHECK_COMPILES({ long wide = read; }); CHECK_NOT_COMPILES({ List<Object> all = new ArrayList<String>(); }); CHECK_NOT_COMPILES({ int 1x; });
                switch (read) { case 8 -> CHECK(true); default -> FAIL("no"); }
                """);
        assertThat(result.failures()).isEmpty();
        assertThat(result.checks()).isEqualTo(new Checks(20, 0));
    }

    @Test
    void differencesAndHintsPointAtTheCause() {
        assertThat(driver.failure("CHECK(Map.of(1, \"a\", 2, \"b\").equals(Map.of(1, \"a\", 2, \"c\")));")
                        .diff())
                .extracting(line -> line.kind().mark() + line.text())
                .containsExactly(" 1 = \"a\"", "-2 = \"c\"", "+2 = \"b\"");
        assertThat(driver.failure("CHECK(new Point(1, 2).equals(new Point(1, 3)));")
                        .diff())
                .extracting(DiffLine::text)
                .contains("y = 3", "y = 2");
        assertThat(driver.failure("CHECK(\"abc\".equals(\"abd\"));").notes())
                .containsExactly("They first differ at index 2.");
        assertThat(driver.failure("Integer a = 1000, b = 1000; CHECK(a == b);")
                        .notes()
                        .get(0))
                .contains("a.equals(b)");
        assertThat(driver.failure("CHECK(0.1 + 0.2 == 0.3);").notes().get(0)).contains("withinAbs");
        assertThat(driver.failure("CHECK(Long.valueOf(1).equals(1));").notes().get(0))
                .contains("java.lang.Long and java.lang.Integer");
    }

    @Test
    void valuesAreShownAsTheyWereAndWithinLimits() {
        assertThat(
                        driver.failure(
                                "var xs = new ArrayList<>(List.of(1)); CAPTURE(xs); xs.add(2); CHECK(xs.isEmpty()); xs.clear();"))
                .satisfies(failure -> assertThat(failure.captures()).containsExactly("xs := [1]"))
                .satisfies(
                        failure -> assertThat(failure.operands().get(0).value()).isEqualTo("[1, 2]"));
        assertThat(driver.failure("var big = new int[5_000_000]; CHECK(big == null);")
                        .operands()
                        .get(0)
                        .value())
                .hasSizeLessThan(10_100)
                .contains("cut at");
        assertThat(driver.failure("CHECK(new Endless().hashCode() == 0);")
                        .operands()
                        .get(0)
                        .value())
                .isEqualTo("<Endless: toString() did not end>");
        driver.run("class Money { int cents = 5; }\nREGISTER_PRINTER(Money.class, money -> money.cents + \"¢\");")
                .ok();
        assertThat(driver.failure("CHECK(List.of(new Money()) == null);").message())
                .isEqualTo("got [5¢] != null");
    }

    @Test
    void capturesEndWithTheirBlockAndSurviveAnException() {
        TestResult result = driver.test("""
                TEST_CASE("t") {
                    { CAPTURE(1 + 1); INFO("gone ", 1); }
                    for (int i = 0; i < 2; i++) {
                        CAPTURE(i, 2 * i); INFO("row ", i);
                        SECTION("s" + i) { HINT("look"); boom(i); }
                    }
                }""");
        assertThat(result.status()).isEqualTo(Status.ERROR);
        assertThat(result.failures().get(0).captures()).containsExactly("i := 1", "2 * i := 2", "row 1");
        assertThat(result.failures().get(0).sections()).containsExactly("s1");
        assertThat(result.sections()).extracting(SectionResult::status).containsExactly(Status.PASSED, Status.ERROR);
        assertThat(result.hints()).containsExactly("look");
    }

    @Test
    void noFailureIsLost() {
        driver.run("""
                void helper(int n) { REQUIRE(n == 0); }
                class BadStart { BadStart() { CHECK(false); } }
                class BadEnd implements AutoCloseable { public void close() { throw new IllegalStateException(); } }
                ExecutorService older = Executors.newSingleThreadExecutor(); older.submit(() -> 0).get();
                """).ok();
        SessionDriver.Ran ran = driver.run("""
                TEST_CASE("caught") { try { helper(1); } catch (Throwable t) { } }
                TEST_CASE("expected") { CHECK_THROWS_AS(helper(1), Throwable); }
                TEST_CASE("thread") { new Thread(() -> CHECK(false)).start(); }
                TEST_CASE("thread throws") { new Thread(() -> { throw new IllegalStateException(); }).start(); }
                TEST_CASE("older pool") { older.submit(() -> CHECK(false)).get(); }
                TEST_CASE("stream") { IntStream.range(0, 100).parallel().forEach(i -> CHECK(i != 99)); }
                TEST_CASE("then skips") { CHECK(false); SKIP("no"); }
                TEST_CASE("then done") { CHECK(false); ctest_done(CTEST_PASS); }
                TEST_CASE("after a return") { SECTION("a") { return; } SECTION("b") { CHECK(false); } }
                TEST_CASE("excused", "[!mayfail]") { ctest_panic("no"); }
                TEST_CASE("no values") { GENERATE_FROM(List.of()); }
                TEST_CASE_METHOD(BadStart, "constructor") { }
                TEST_CASE_METHOD(BadEnd, "close") { }
                """);
        assertThat(ran.rows())
                .hasSize(13)
                .allSatisfy(row -> assertThat(row.result().status())
                        .as(row.result().name())
                        .isIn(Status.FAILED, Status.ERROR));
    }

    @Test
    void aThreadThatFailsAfterItsTestTurnsItRed() {
        driver.run("CountDownLatch gate = new CountDownLatch(1); Thread late;").ok();
        assertThat(driver.test(
                                "TEST_CASE(\"late\") { late = new Thread(() -> { CHECK_NOTHROW(gate.await()); CHECK(false); }); late.start(); }")
                        .status())
                .isEqualTo(Status.PASSED);
        assertThat(driver.run("gate.countDown(); late.join();").verdicts()).containsExactly("FAIL late BROKEN");
    }

    @Test
    void aTaskThatAnIdlePoolIsGivenLastCountsForItsOwnTest() {
        String test = """
                TEST_CASE("pool") {
                    var pool = Executors.POOL;
                    pool.submit(() -> { }).get();
                    Thread.sleep(10);
                    pool.execute(() -> CHECK(false));
                }
                """;
        driver.run("%scope").ok();
        String cell = test.replace("POOL", "newCachedThreadPool()") + test.replace("POOL", "newFixedThreadPool(1)");

        assertThat(driver.run(cell.repeat(10)).rows())
                .hasSize(20)
                .allMatch(row -> row.result().checks().equals(new Checks(0, 1)));
    }

    @Test
    void aCheckOutsideATestFailsItsCell() {
        SessionDriver.Ran ran = driver.run("int n = 1;\ntry { CHECK(n == 2); } catch (Throwable t) { }");
        assertThat(ran.error().orElseThrow().kind()).isEqualTo(CellError.Kind.CHECK);
        assertThat(ran.text()).contains("CHECK(n == 2)", "got 1 != 2");
    }

    @Test
    void manyChecksStayInBoundedMemoryAndPassingOnesAllocateNothing() {
        TestResult passing = driver.test("""
                %%test "million"
                var threads = (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
                long before = 0;
                for (int i = 0; i < 1_000_000; i++) {
                    if (i == 1_000) before = threads.getCurrentThreadAllocatedBytes();
                    CHECK(i * 2L + 0.5 > i);
                }
                System.out.print(threads.getCurrentThreadAllocatedBytes() - before);
                """);
        assertThat(passing.checks()).isEqualTo(new Checks(1_000_000, 0));
        assertThat(Long.parseLong(passing.output())).isLessThan(10_000);

        TestResult failing = driver.test(
                "%%test \"many\"\nfor (int i = 0; i < 100_000; i++) { CAPTURE(i); CHECK(\"x\".repeat(5_000).isEmpty()); System.out.println(i); }");
        assertThat(failing.failures()).hasSize(100);
        assertThat(failing.omittedFailures()).isEqualTo(99_900);
        assertThat(failing.output()).startsWith("0\n").endsWith("99999\n").hasSizeLessThan(110_000);
    }
}
