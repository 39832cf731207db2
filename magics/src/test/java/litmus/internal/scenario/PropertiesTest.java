package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import litmus.result.Failure;
import litmus.result.Status;
import litmus.result.TestResult;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PropertiesTest {
    private static final SessionDriver DRIVER = new SessionDriver();

    @AfterAll
    static void close() {
        DRIVER.close();
    }

    private static TestResult test(String tags, String body) {
        return DRIVER.run("t", "TEST_CASE(\"t\", \"" + tags + "\") {\n" + body + "\n}")
                .only();
    }

    @Test
    void onlyTheSmallestCaseIsReportedWithItsValuesAndItsOutput() {
        TestResult result = test("", """
                System.out.println("before");
                FOR_ALL(List<Integer> xs) {
                    int extra = DRAW(Gen.ints(3, 9));
                    CAPTURE(xs.size());
                    System.out.println("case " + xs);
                    xs.add(extra);
                    CHECK(new HashSet<>(xs).size() == xs.size());
                }""");
        assertThat(result.failures()).singleElement().satisfies(failure -> {
            assertThat(failure.captures()).containsExactly("xs := [3]", "extra := 3", "xs.size() := 1");
            assertThat(failure.operands()).isNotEmpty();
            assertThat(failure.location().line()).isEqualTo(8);
        });
        assertThat(result.output()).isEqualTo("before\ncase [3]\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            byte v                         | v >= 0                       | -1
            final Long v                   | v < 1L << 40                 | 1099511627776
            char v                         | v < 'c'                      | 'c'
            float v                        | v == v                       | NaN
            boolean v                      | !v                           | true
            int v[][]                      | v.length < 2                 | [[], []]
            Set<? extends Short>[] v       | v.length == 0                | [[]]
            Map<String, List<Integer>> v   | v.size() < 2                 | {""=[], "a"=[]}
            TreeSet<Integer> v             | v.size() < 2                 | [0, 1]
            Optional<Deque<Double>> v      | v.isEmpty()                  | Optional[[]]
            DayOfWeek v                    | v.getValue() < 3             | WEDNESDAY
            """)
    void valuesComeFromTheTypes(String parameter, String condition, String smallest) {
        TestResult result = test("", "FOR_ALL(int unused, " + parameter + ") { REQUIRE(" + condition + "); }");
        assertThat(result.failures()).flatMap(Failure::captures).containsExactly("unused := 0", "v := " + smallest);
    }

    @Test
    void aGenericRecursiveTypeIsMadeAndItsTestFollowsAnEditOfASubtype() {
        String link =
                "record Link<T>(T head, Chain<T> tail) implements Chain<T> { public int size() { return %d + tail.size(); } }";
        DRIVER.run("chain", """
                sealed interface Chain<T> permits Link, End { int size(); }
                record End<T>() implements Chain<T> { public int size() { return 0; } }
                record Age(int years) { Age { if (years < 18) throw new IllegalArgumentException(); } }""");
        DRIVER.run("link", link.formatted(0)).ok();
        assertThat(test("", "FOR_ALL(Chain<Age> chain) { CHECK(chain.size() == 0); }")
                        .status())
                .isEqualTo(Status.PASSED);

        TestResult again = DRIVER.run("link", link.formatted(1)).only();

        assertThat(again.failures())
                .flatMap(Failure::captures)
                .singleElement()
                .asString()
                .containsPattern("Link.*years=18.*End");
    }

    @Test
    void itRunsAsManyCasesAsItsTagSaysAndTheSameOnesEachTime() {
        String body = """
                int cases = 0;
                FOR_ALL(long n) { ASSUME(n % 2 == 0); cases++; System.out.print(n); if (n > 0) return; }
                CHECK(cases == 30);""";
        TestResult first = test("[!trials=30]", body);
        assertThat(first.status()).isEqualTo(Status.PASSED);
        assertThat(test("[!trials=30]", body + " ").output())
                .isEqualTo(first.output())
                .hasSizeGreaterThan(60);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            FOR_ALL(int n) { ASSUME(n == 12345); }                                  | ERROR  | discarded
            FOR_ALL() { DRAW(Gen.ints().filter(n -> false)); }                      | ERROR  | discarded
            FOR_ALL(int n) { try { ASSUME(false); } catch (Throwable hidden) {} }   | ERROR  | discarded
            FOR_ALL(int n) { int unused = 1 / (n - 1); }                            | ERROR  | n := 1
            FOR_ALL(int n) { assert n < 5; }                                        | FAILED | n := 5
            FOR_ALL(int n) { if (n > 6) FAIL("large"); }                            | FAILED | n := 7
            FOR_ALL(int n) { if (n != 0) TODO(); }                                  | FAILED | not written yet
            int runs = 0; FOR_ALL() { CHECK(++runs != 1); }                         | FAILED | passed when it ran again
            FOR_ALL(int n) { CHECK(n > 0); SKIP("later"); }                         | ERROR  | A case failed
            int runs = 0; FOR_ALL(int n) { if (runs++ == 2) SKIP(); CHECK(runs != 2); } | ERROR | A case failed
            FOR_ALL(int n) { break; }                                               | ERROR  | left FOR_ALL
            FOR_ALL(int n) { SECTION("s") {} }                                      | ERROR  | inside the section
            FOR_ALL(int n) { FOR_ALL(int m) {} }                                    | ERROR  | inside another
            FOR_ALL(Thread t) {}                                                    | ERROR  | of the type Thread
            DRAW(Gen.ints());                                                       | ERROR  | only inside FOR_ALL
            FOR_ALL() { DRAW(Gen.ints(2, 1)); }                                     | ERROR  | no values from 2 to 1
            FOR_ALL(var n) {}                                                       | ERROR  | in place of var
            FOR_ALL(boolean b) { while (b) {} }                                     | ERROR  | b := true
            SECTION("s") { FOR_ALL(int n) { CHECK(n == 0); } } SECTION("u") {}      | FAILED | n := 1
            """)
    void nothingRedIsPassedOver(String body, Status status, String said) {
        TestResult result = test("[!timeout=" + (body.contains("while") ? 1 : 60) + "]", body);
        assertThat(result.status()).as(result.toString()).isEqualTo(status);
        assertThat(result.failures()).singleElement().asString().contains(said);
    }

    @Test
    void aSkipEndsTheProperty() {
        assertThat(test("", "FOR_ALL(int n) { SKIP(\"later\"); } FAIL(\"went on\");")
                        .status())
                .isEqualTo(Status.SKIPPED);
    }

    @Test
    void aGeneratorOfTheUsersShrinksAndIsShownAsOneValue() {
        DRIVER.run("""
                class Span { int low, high; Span(int low, int high) { this.low = low; this.high = high; } }
                Gen<Span> spans = () -> { int low = DRAW(Gen.ints(0, 99)); return new Span(low, DRAW(Gen.ints(low, 99))); };""").ok();
        TestResult result = test(
                "",
                "FOR_ALL() { Span span = DRAW(spans); CHECK(span.high - span.low < 10 || DRAW(Gen.oneOf(\"x\", \"y\")) == null); }");
        assertThat(result.failures())
                .flatMap(Failure::captures)
                .isEqualTo(List.of("span := Span{low=0, high=10}", "DRAW(Gen.oneOf(\"x\", \"y\")) := \"x\""));
    }
}
