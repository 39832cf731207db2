package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import litmus.result.TestResult;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** A cell that runs again takes over its classes, and nothing else shows it. */
class ClassReuseTest {
    private static final String OWN_CLASS = "java.lang.invoke.MethodHandles.lookup().lookupClass()";
    private static final SessionDriver driver = new SessionDriver();

    @AfterAll
    static void close() {
        driver.close();
    }

    @Test
    void anUnchangedCellLoadsNoMoreClasses() {
        driver.run("Set<Class<?>> seen = new HashSet<>();").ok();
        String cell = """
                void method() { seen.add(OWN); }
                boolean variable = seen.add(OWN);
                seen.add(OWN);
                TEST_CASE("test") { method(); seen.add(OWN); }""".replace("OWN", OWN_CLASS);
        for (int run = 0; run < 3; run++) {
            driver.run("all", cell).ok();
        }
        String before = driver.run("seen.size()").value();

        for (int run = 0; run < 3; run++) {
            assertThat(driver.run("all", cell).verdicts()).containsExactly("PASS test");
        }
        assertThat(driver.run("seen.size()").value()).isEqualTo(before);
    }

    @Test
    void anEditAndTheNewestMethodAlwaysCount() {
        for (int value : List.of(1, 1, 1, 2, 2, 1)) {
            String cell = "int edited() { return N; }\nint copy = N;\nedited() * 100 + copy * 10 + N";
            assertThat(driver.run("edits", cell.replace("N", "" + value)).value())
                    .isEqualTo("" + value * 111);
            driver.run("other", "int edited() { return 9; }").ok();
            assertThat(driver.run("caller", "edited()").value()).isEqualTo("9");
        }
    }

    @Test
    void aLocalClassStartsAfreshEachTime() {
        for (int run = 0; run < 3; run++) {
            assertThat(driver.run("local", "{ class Count { static int n; } System.out.print(++Count.n); }")
                            .output())
                    .isEqualTo("1");
        }
    }

    @Test
    void failuresAndSkipsBelongToTheLatestRun() {
        String cell = """
                void refuse() { throw new IllegalStateException(); }
                TEST_CASE("throws") { refuse(); }
                TEST_CASE("skips") { SKIP("why"); }""";
        for (int run = 0; run < 4; run++) {
            SessionDriver.Ran ran = driver.run("places", cell);
            TestResult thrown = ran.rows().get(0).result();

            assertThat(ran.verdicts()).containsExactly("ERROR throws", "SKIP skips");
            assertThat(thrown.failures().get(0).location())
                    .isEqualTo(thrown.test().location().plusLines(-1));
        }
    }
}
