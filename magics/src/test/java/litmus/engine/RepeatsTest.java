package litmus.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import litmus.result.TestResult;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** A cell that runs again takes over its classes, and nothing else shows it. */
class RepeatsTest {
    private static final String OWN_CLASS = "java.lang.invoke.MethodHandles.lookup().lookupClass()";
    private static final Desk desk = new Desk();

    @AfterAll
    static void close() {
        desk.close();
    }

    @Test
    void anUnchangedCellLoadsNoMoreClasses() {
        desk.run("Set<Class<?>> seen = new HashSet<>();").ok();
        String cell = """
                void method() { seen.add(OWN); }
                boolean variable = seen.add(OWN);
                seen.add(OWN);
                TEST_CASE("test") { method(); seen.add(OWN); }""".replace("OWN", OWN_CLASS);
        for (int run = 0; run < 3; run++) {
            desk.run("all", cell).ok();
        }
        String before = desk.run("seen.size()").value();

        for (int run = 0; run < 3; run++) {
            assertThat(desk.run("all", cell).verdicts()).containsExactly("PASS test");
        }
        assertThat(desk.run("seen.size()").value()).isEqualTo(before);
    }

    @Test
    void anEditAndTheNewestMethodAlwaysCount() {
        for (int value : List.of(1, 1, 1, 2, 2, 1)) {
            String cell = "int edited() { return N; }\nint copy = N;\nedited() * 100 + copy * 10 + N";
            assertThat(desk.run("edits", cell.replace("N", "" + value)).value()).isEqualTo("" + value * 111);
            desk.run("other", "int edited() { return 9; }").ok();
            assertThat(desk.run("caller", "edited()").value()).isEqualTo("9");
        }
    }

    @Test
    void aLocalClassStartsAfreshEachTime() {
        for (int run = 0; run < 3; run++) {
            assertThat(desk.run("local", "{ class Count { static int n; } System.out.print(++Count.n); }")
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
            Desk.Ran ran = desk.run("places", cell);
            TestResult thrown = ran.rows().get(0).result();

            assertThat(ran.verdicts()).containsExactly("ERROR throws", "SKIP skips");
            assertThat(thrown.failures().get(0).location())
                    .isEqualTo(thrown.test().location().plusLines(-1));
        }
    }
}
