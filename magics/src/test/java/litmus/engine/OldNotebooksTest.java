package litmus.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import litmus.session.CellError;
import litmus.session.Event;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** Habits of lessons that were written for other Java kernels. */
class OldNotebooksTest {
    private static final Desk desk = new Desk();

    @AfterAll
    static void close() {
        desk.close();
    }

    @Test
    void remarksAreNotAmongWhatACellPrinted() {
        desk.run(
                        "class Lamp { Lamp(int watts) {} }\nLamp lamp = new Lamp(40);\nclass Torch extends Lamp { Torch() { super(1); } }")
                .ok();
        Desk.Ran ran = desk.run("class Lamp { int lumen; }\nvoid dim() { dimmer--; }\nSystem.out.println(\"lit\");")
                .ok();
        assertThat(ran.output()).isEqualTo("lit\n");
        assertThat(ran.all(Event.Notice.class)).isEmpty();
        assertThat(ran.all(Event.Display.class))
                .singleElement()
                .extracting(display -> display.data().get("text/plain"))
                .asString()
                .contains("lamp was reset", "Torch", "no longer compiles", "dim cannot be used until");
    }

    @Test
    void onlySettingAVariableShowsNoValue() {
        desk.run("int[] row = {1, 2}; int n; class Spot { int x; } Spot spot = new Spot();")
                .ok();
        assertThat(desk.run("n = 4;").value()).isEmpty();
        assertThat(desk.run("row[1] = 35;").value()).isEqualTo("35");
        assertThat(desk.run("spot.x = row[0]").value()).isEqualTo("1");
        assertThat(desk.run("n += 2;").value()).isEqualTo("6");
        assertThat(desk.run("n == 6").value()).isEqualTo("true");
    }

    @Test
    void theStatementsBeforeACompileErrorRun() {
        desk.run("List<String> log = new ArrayList<>();").ok();
        Desk.Ran ran = desk.run("log.add(\"a\");\nSystem.out.println(log);\nlog.shout();\nlog.add(\"b\");");
        assertThat(ran.output()).isEqualTo("[a]\n");
        assertThat(ran.error().orElseThrow().location().line()).isEqualTo(3);
        assertThat(desk.run("log").value()).isEqualTo("[a]");
        assertThat(desk.run("log.get(5);\nlog.shout();").error().map(CellError::kind))
                .contains(CellError.Kind.EXCEPTION);
        assertThat(desk.run("log.shout();\nlog.clear();\nlog.add(;").error()).isPresent();
        assertThat(desk.run("log").value()).isEqualTo("[a]");
    }

    @Test
    void newCodeMayWaitForTheSessionsOwnSignaturesToChange() {
        desk.run("class Fox { int age() { return 0; } }\nint feed() { return 0; }")
                .ok();
        for (String early : List.of(
                "int a() { return new Fox(\"Red\").age(); }",
                "int b() { return new Fox().age(1); }",
                "int c() { return feed(2); }")) {
            assertThat(desk.run(early).ok().text()).contains("does not compile yet");
        }
        assertThat(desk.run("c()").error()).isPresent();
        assertThat(desk.run("""
                class Fox { Fox(String... names) {} int age(int... years) { return 1; } }
                int feed(int n) { return n; }
                a() + b() + c()""").value()).isEqualTo("4");
        for (String hopeless : List.of("int e() { return \"\".length(1); }", "int e() { return Math.abs(1, 2); }")) {
            assertThat(desk.run(hopeless).error()).as(hopeless).isPresent();
        }
    }

    @Test
    void aPrintedTraceReadsLikeAnError() {
        String output = desk.run("""
                class Jam extends Exception { Jam(Throwable cause) { super("stuck", cause); } }
                void print() throws Jam { throw new Jam(new Error("paper")); }
                try { print(); } catch (Jam e) { e.printStackTrace(); }
                System.out.println((Object) "\\tat home");""").ok().output();
        assertThat(output.replaceAll("cell \\d+", "cell N")).isEqualTo("""
                Jam: stuck
                  at print (cell N, line 2)
                  at cell N, line 3
                Caused by: java.lang.Error: paper
                  at print (cell N, line 2)
                \tat home
                """);
    }

    @Test
    void aResultNamesItsClassAsItWasDeclared() {
        assertThat(desk.run("class Plain {}\nList.of(new Plain())").value()).matches("\\[Plain@\\p{XDigit}+]");
        assertThat(desk.run("Plain.class.getName()").value()).endsWith("$Plain");
    }

    @Test
    void anOverflowInAPrintLeavesNothingForTheNextCell() {
        Desk.Ran ran = desk.run("void count(int n) { System.out.println(n); count(n + 1); }\ncount(0)");
        assertThat(String.join("\n", ran.error().orElseThrow().lines()))
                .contains("StackOverflowError", "at count")
                .doesNotContain("litmus", "Decoder");
        assertThat(desk.run("System.out.println(\"next\")").output()).isEqualTo("next\n");
    }

    @Test
    void theUsualPackagesNeedNoImport() {
        assertThat(desk.run("""
                Stream.of(List.class, File.class, BigInteger.class, URI.class, Future.class, Preferences.class,
                        Pattern.class, LocalDate.class, Function.class, Path.class)
                    .map(Class::getPackageName).collect(Collectors.joining(" ")).replace("java.", "")""").value())
                .isEqualTo("util io math net util.concurrent util.prefs util.regex time util.function nio.file");
    }
}
