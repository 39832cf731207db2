package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import litmus.result.SectionResult;
import litmus.result.TestResult;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JUnitClassesTest {
    private static SessionDriver driver;

    @BeforeAll
    static void loadJUnit() {
        driver = new SessionDriver();
        driver.run("""
                        %maven org.junit.jupiter:junit-jupiter-params:6.1.3 org.assertj:assertj-core:3.27.7
                        import org.junit.jupiter.api.*;
                        import org.junit.jupiter.params.*;
                        import org.junit.jupiter.params.provider.*;
                        import static org.junit.jupiter.api.Assertions.*;
                        import static org.assertj.core.api.Assertions.assertThat;
                        """).ok();
    }

    @BeforeEach
    void startAChapter() {
        driver.run("%scope").ok();
    }

    @AfterAll
    static void close() {
        driver.close();
    }

    @Test
    void eachMethodIsARowAndRunsAgainWhenItsCodeChanges() {
        SessionDriver.Ran waiting = driver.run("""
                %%test
                class TwiceTest {
                    @Test void ofTwo() { assertEquals(4, twice(2)); }
                    @Test @DisplayName("of three") @Tag("odd") void ofThree() { assertEquals(6, twice(3)); }
                    @Test @Disabled("later") void ofHalf() {}
                    int helper() { return 1; }
                }
                TEST_CASE("beside it") { CHECK(true); }
                """);
        assertThat(waiting.verdicts())
                .containsExactly("WAIT TwiceTest.ofTwo", "WAIT of three", "WAIT TwiceTest.ofHalf", "PASS beside it");
        assertThat(waiting.rows().get(1).result().test().tags().names()).containsExactly("odd");

        SessionDriver.Ran wrong = driver.run("int twice(int n) { return n * n; }");
        assertThat(wrong.verdicts())
                .containsExactly("PASS TwiceTest.ofTwo FIXED", "FAIL of three", "SKIP TwiceTest.ofHalf");
        assertThat(wrong.text()).contains("at line 4", "expected: <6> but was: <9>", "- 6", "+ 9", "later");
        assertThat(wrong.text()).doesNotContain("litmus.", "REPL", "java.util");

        assertThat(driver.run("int twice(int n) { return n + n; }").verdicts()).contains("PASS of three FIXED");
        assertThat(driver.run("int unrelated() { return 1; }").verdicts()).isEmpty();
    }

    @Test
    void aRedMethodEndsItsCellInError() {
        SessionDriver.Ran ran = driver.run("""
                %%test
                class WordsTest {
                    @Test void fluent() { assertThat(List.of("a", "b")).isEqualTo(List.of("a", "c")); }
                    @Test void throwsIt() { Integer.parseInt("x"); }
                    @Test void checks() { System.out.println("hello"); int n = 1; CHECK(n == 2); }
                    @Test void assumes() { Assumptions.assumeTrue(false, "no network"); }
                    @Test private void hidden() {}
                    @Test void sections() { SECTION("a") {} SECTION("b") { FAIL("never reached"); } }
                }
                """);
        assertThat(ran.error()).isPresent();
        assertThat(ran.verdicts())
                .containsExactly(
                        "FAIL WordsTest.fluent",
                        "ERROR WordsTest.throwsIt",
                        "FAIL WordsTest.checks",
                        "SKIP WordsTest.assumes",
                        "ERROR WordsTest.hidden",
                        "ERROR WordsTest.sections");
        assertThat(ran.text())
                .contains(
                        "expected: [\"a\", \"c\"]", "but was: [\"a\", \"b\"]", "got 1 != 2", "| hello", "not private");
    }

    @Test
    void anUnchangedClassBelongsToTheCellThatLastDeclaredIt() {
        String cell = """
                %%test
                class AgainTest {
                    @Test void assumes() { Assumptions.assumeTrue(false); }
                    @Test void fails() { CHECK(false); }
                }""";
        driver.run("again", cell);
        SessionDriver.Ran again = driver.run("again", cell);

        assertThat(again.verdicts()).containsExactly("SKIP AgainTest.assumes", "FAIL AgainTest.fails");
        TestResult failed = again.rows().get(1).result();
        assertThat(failed.failures().get(0).location()).isEqualTo(failed.test().location());
    }

    @Test
    void eachMethodOfAClassThatIsLaunchedOnceHasTheWholeLimit() {
        assertThat(driver.run("""
                %%test [!timeout=3]
                class SlowTest {
                    @BeforeAll static void once() {}
                    @Test void a() throws Exception { Thread.sleep(1100); }
                    @Test void b() throws Exception { Thread.sleep(1100); }
                    @Test void c() throws Exception { Thread.sleep(1100); }
                }""").verdicts()).containsExactly("PASS SlowTest.a", "PASS SlowTest.b", "PASS SlowTest.c");
    }

    @Test
    void aFactoryThatMakesNoTestsDoesNotPass() {
        SessionDriver.Ran ran = driver.run("""
        %%test
        class EmptyTest { @TestFactory List<DynamicTest> none() { return List.of(); } }
        """);
        assertThat(ran.verdicts()).containsExactly("SKIP EmptyTest.none");
    }

    @Test
    void invocationsAreSections() {
        SessionDriver.Ran ran = driver.run("""
                %%test
                class EvenTest {
                    @ParameterizedTest(name = "{0}") @ValueSource(ints = {2, 3}) void even(int n) { assertEquals(0, n % 2); }
                    @TestFactory Stream<DynamicTest> made() { return Stream.of(DynamicTest.dynamicTest("one", () -> {})); }
                    @Nested class Inner { @Test void deep() { fail("here"); } }
                }
                """);
        assertThat(ran.verdicts())
                .containsExactly("FAIL EvenTest.even", "PASS EvenTest.made", "FAIL EvenTest.Inner.deep");
        assertThat(ran.rows().get(0).result().sections())
                .extracting(section -> section.status().label() + " " + section.name())
                .containsExactly("PASS 2", "FAIL 3");
        assertThat(ran.rows().get(1).result().sections())
                .extracting(SectionResult::name)
                .containsExactly("one");
    }

    @Test
    void aClassWithALifeOfItsOwnRunsOnceAndNeverLendsAnOldOutcome() {
        driver.run("int starts; int goal() { return 1; }").ok();
        SessionDriver.Ran ran = driver.run("""
                %%test
                @TestMethodOrder(MethodOrderer.MethodName.class)
                class StoryTest {
                    static int step;
                    @BeforeAll static void start() { starts++; step = 0; }
                    @Test void second() { CHECK(step == goal()); }
                    @Test void first() { step++; }
                }
                """);
        assertThat(ran.verdicts()).containsExactly("PASS StoryTest.second", "PASS StoryTest.first");
        assertThat(driver.run("starts").value()).isEqualTo("1");
        assertThat(driver.run("int goal() { return 2; }").verdicts())
                .containsExactly("FAIL StoryTest.second BROKEN", "PASS StoryTest.first");
    }

    @Test
    void aFailureAroundTheMethodsIsNotLost() {
        SessionDriver.Ran ran = driver.run("""
                %%test
                class BeforeTest {
                    @BeforeAll static void start() { throw new IllegalStateException("no database"); }
                    @Test void one() {}
                    @Test void two() {}
                }
                class AfterTest {
                    @AfterAll static void end() { fail("left open"); }
                    @Test void one() {}
                }
                """);
        assertThat(ran.verdicts())
                .containsExactly("ERROR BeforeTest.one", "ERROR BeforeTest.two", "FAIL AfterTest.one");
    }

    @Test
    void inheritedTestsRunAndADeclaredClassReplacesItsOldRows() {
        driver.run("abstract class Contract { abstract int size(); @Test void isEmpty() { assertEquals(0, size()); } }")
                .ok();
        assertThat(driver.run(
                                "a",
                                "%%test\nclass OneTest extends Contract { int size() { return 1; } @Test void old() {} }")
                        .verdicts())
                .containsExactly("PASS OneTest.old", "FAIL OneTest.isEmpty");
        assertThat(driver.run("b", "%%test\nclass OneTest extends Contract { int size() { return 0; } }")
                        .verdicts())
                .containsExactly("PASS OneTest.isEmpty");
        assertThat(driver.run(
                                "abstract class Contract { abstract int size(); @Test void isEmpty() {} @Test void added() { fail(); } }")
                        .text())
                .contains("FAIL OneTest.isEmpty", "in added");
    }

    @Test
    void fetchingTheLauncherKeepsTheLibrariesOfEarlierDeclarations() {
        try (SessionDriver fresh = new SessionDriver()) {
            fresh.run("%maven org.junit.jupiter:junit-jupiter-api:6.1.3\nimport org.junit.jupiter.api.*;")
                    .ok();
            assertThat(fresh.run("%%test\nclass LateTest { @Test void one() { CHECK(true); } }")
                            .verdicts())
                    .containsExactly("PASS LateTest.one");
        }
    }

    @Test
    void aMethodThatLoopsOrExitsFailsAlone() {
        SessionDriver.Ran ran = driver.run("""
                %%test [!timeout=2]
                class RunawayTest {
                    @Test void loops() { while (true) {} }
                    @Test void exits() { System.exit(3); }
                    @Test void ends() {}
                }
                """);
        assertThat(ran.verdicts())
                .containsExactly("ERROR RunawayTest.loops", "ERROR RunawayTest.exits", "PASS RunawayTest.ends");
        assertThat(ran.text()).contains("timed out", "exit with status 3").doesNotContain("ControlSignal");
    }

    @Test
    void aPlainCellRunsNoJUnitClass() {
        assertThat(driver.run("class LaunchedByHand { @Test void one() { fail(); } }")
                        .ok()
                        .verdicts())
                .isEmpty();
    }

    @Test
    void junit4AndJUnit5GetTheirOwnLaunchers() {
        try (SessionDriver old = new SessionDriver()) {
            SessionDriver.Ran ran = old.run("""
                    %%test
                    %maven junit:junit:4.13.2 org.junit.jupiter:junit-jupiter-api:5.14.4
                    public class FourTest {
                        @org.junit.Test public void text() { org.junit.Assert.assertEquals("cat", "cut"); }
                        @org.junit.Test(expected = ArithmeticException.class) public void divides() { int n = 1 / 0; }
                    }
                    class FiveTest { @org.junit.jupiter.api.Test void one() {} }
                    """);
            assertThat(ran.verdicts())
                    .as(ran.text())
                    .containsExactly("FAIL FourTest.text", "PASS FourTest.divides", "PASS FiveTest.one");
            assertThat(ran.text()).contains("- \"cat\"", "+ \"cut\"");
        }
    }

    @Test
    void eachTestOfAClassThatRunsAsAWholeCoversItsOwnLines() {
        driver.run("""
                int signum(int n) {
                    if (n > 0)
                        return 1;
                    if (n < 0)
                        return -1;
                    return 0;
                }""").ok();
        driver.run("""
                %%test
                class Signs {
                    @BeforeAll static void zero() { signum(0); }
                    @Test void up() { assertEquals(1, signum(1)); }
                    @Test void down() { assertEquals(-1, signum(-1)); }
                }""").ok();
        assertThat(driver.run("%coverage signum\n%coverage --off").ok().text().replaceAll(" +", " "))
                .contains("return 1; // Signs.up\n", "return -1; // Signs.down\n", "0; // Signs.down, Signs.up\n");
    }
}
