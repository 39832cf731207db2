package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import litmus.session.CellError;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeitTest {
    private static final String QUICK = "%timeit -n 3 -r 2 -w 0 ";
    private static final SessionDriver driver = SessionDriver.withFullJit();

    @AfterAll
    static void close() {
        driver.close();
    }

    @Test
    void runsAsOftenAsAskedWithSetUpBeforeEachRound() {
        driver.run("int runs = 0; var log = new StringBuilder();").ok();
        assertThat(driver.run(QUICK + "runs++").ok().text())
                .matches("(?s)[\\d.]+ .?s ± [\\d.]+ .?s per run\nThe median of 2 rounds of 3 runs, .*");
        driver.run("%%timeit -n2 -r2 -w0 char mark = 'x'; log.append('|')\nlog.append(mark); // Twice.\nmark + 1")
                .ok();
        assertThat(driver.run("runs + \"\" + log").value()).isEqualTo("6|xx|xx");
    }

    @Test
    void warmsUpAndChoosesTheRunsByItself() {
        String text =
                driver.run("long calls = 0;\n%timeit -r 1 -w 0.05 calls++").ok().text();
        long measured = Long.parseLong(
                text.replaceFirst("(?s).* round of ([\\d,]+) run.*", "$1").replace(",", ""));
        assertThat(Long.parseLong(driver.run("calls").value())).isGreaterThan(measured);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "make()",
                "var kept = make();",
                "if (true) { Object unread = make(); }",
                "Object late; late = make();",
                "true ? make() : null",
                "for (int i = 0; i < 1; i++) make();"
            })
    void resultsThatTheCodeDropsAreConsumed(String code) {
        driver.run("""
                String make() { return "made"; }
                int consumed() throws Exception {
                    var count = Class.forName("litmus.internal.timing.Blackhole").getDeclaredField("objects");
                    count.setAccessible(true);
                    return count.getInt(null);
                }
                int before = consumed();
                """ + QUICK + code).ok();
        assertThat(driver.run("consumed() - before").value()).isEqualTo("6");
    }

    @Test
    void takesEveryKindOfStatement() {
        driver.run("""
                %%timeit -n 1 -r 1 -w 0
                final int three = 3; byte small = 1; float part = 2; boolean yes = true; Integer boxed = 4;
                Runnable empty = () -> { Math.abs(small); };
                Supplier<Integer> early = () -> { int unread = 1; return three; };
                new Object() { { "a".length(); } };
                empty.run(); early.get(); List.of(1).get(0); Math.abs(part); boxed++;
                switch (small) { case 1 -> "a".isEmpty(); default -> { } }
                CHECK(yes);
                int[] last = {1}""").ok();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %timeit                        | Give the code to time     | 1
            %timeit -n 0 1                 | -n needs a whole number   | 1
            %timeit -r many f()            | -r needs a whole number   | 1
            %timeit nowhere()              | nowhere                   | 1
            %timeit 1 / Math.abs(0)        | by zero                   | 1
            %timeit return                 | return or break           | 1
            %%timeit~int a = 1;~break;     | return or break           | 1
            %%timeit~int a = 1;~a.b();     | a.b();                    | 3
            %%timeit int a = b;~a++;       | int a = b;                | 1
            %%timeit~int a;~void f() {}    | Only statements           | 3
            %%timeit~~f(1;                 | f(1;                      | 3
            """)
    void mistakesAreShownAtTheUsersLine(String cell, String message, int line) {
        SessionDriver.Ran ran = driver.run(cell.replace('~', '\n'));
        assertThat(ran.text()).contains(message).doesNotContain("timing$", "Timing");
        assertThat(ran.error().orElseThrow().location().line()).as(ran.text()).isEqualTo(line);
    }

    @Test
    void canBeInterruptedAndKeepsTheSession() {
        driver.run("int kept = 7;").ok();
        SessionDriver.Ran ran = driver.interruptingAt("begun")
                .run("%%timeit -n 999_999_999_999 System.out.println(\"begun\");\nkept * 2");
        assertThat(ran.error().orElseThrow().kind()).isEqualTo(CellError.Kind.INTERRUPTED);
        assertThat(driver.run("kept").value()).isEqualTo("7");
    }

    @Test
    void whatTheTimedCodeChangesIsPartOfATestsSetUp() {
        driver.run("%scope\nvar pile = new ArrayList<Integer>();").ok();
        driver.run("next", "int next() { return 1; }").ok();
        driver.run(QUICK + "pile.add(next())").ok();
        assertThat(driver.run("TEST_CASE(\"piled\") { CHECK(pile.equals(Collections.nCopies(6, next()))); }")
                        .verdicts())
                .containsExactly("PASS piled");

        SessionDriver.Ran edit = driver.run("next", "int next() { return 2; }");
        assertThat(edit.verdicts()).containsExactly("PASS piled");
        assertThat(edit.text()).doesNotContain("per run");
        assertThat(driver.run("pile").value()).isEqualTo("[1, 1, 1, 1, 1, 1]");
    }
}
