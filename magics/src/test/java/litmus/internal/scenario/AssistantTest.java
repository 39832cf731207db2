package litmus.internal.scenario;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import jdk.jshell.JShell;
import litmus.internal.assist.Assistant;
import litmus.internal.compile.CellPackages;
import litmus.internal.magic.BuiltInMagics;
import litmus.internal.session.Completions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In these cells, ‸ is the cursor. */
class AssistantTest {
    private static JShell shell;
    private static Assistant assistant;

    @BeforeAll
    static void open() {
        shell = JShell.builder().executionEngine("local").build();
        shell.eval("import java.util.*;");
        shell.eval("int apples = 3;");
        shell.eval("class Basket { int weight; }");
        assistant = new Assistant(() -> shell, CellPackages::new, BuiltInMagics::create);
    }

    @AfterAll
    static void close() {
        shell.close();
    }

    private static List<String> choices(String cell) {
        return assistant.complete(cell.replace("‸", ""), cell.indexOf('‸')).choices();
    }

    private static String explanation(String cell) {
        return assistant.inspect(cell.replace("‸", ""), cell.indexOf('‸')).orElse("");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            app‸ => apples
            System.out.printl‸n(1); => println(
            var words = List.of("};"); // note ⏎words.get(0).toUpperC‸ => toUpperCase(
            int twice(int n) { return 2 * n; }⏎twi‸ => twice(
            String label = "x";⏎int size() { return label.len‸ => length()
            record Point(int across) {}⏎new Point(1).acr‸ => across()
            import java.time.*;⏎LocalDate.now().getYe‸ => getYear()
            import java.time.Duration;⏎Duration.ofSec‸ => ofSeconds(
            import java.util.concurrent.atomic.AtomicIn‸ => AtomicInteger
            %maven a:b:1⏎if (true) { } else { String inner; inn‸ => inner
            %time app‸ => apples
            %%test⏎TEST_CASE("a", "[b]") { String s = ""; SECTION("c") { } SECTION("d") { CHECK(s.isEm‸ => isEmpty()
            TEST_CASE("a") { CHECK(true); }⏎EXO_TEST(b, { var basket = new Basket(); return basket.we‸ => weight
            TEST_CASE("a") { int count; CHECK_OUTPUT("", { System.gc(); }); cou‸ => count
            TEST_CASE_METHOD(Basket, "a") { wei‸ => weight
            %%test "a" [b]⏎REQUIRE_THROWS_A‸ => REQUIRE_THROWS_AS(
            static int half(int number) { return numb‸ => number
            SECT‸ => SECTION(
            int x = 1;⏎%mav‸ => %mavenRepo
            %%wr‸ => %%writefile
            /va‸ => /vars
            %help CHECK_OU‸ => CHECK_OUTPUT
            %loadFromPOM pom.x‸ => pom.xml
            """)
    void completes(String cell, String expected) {
        assertThat(choices(cell.replace('⏎', '\n'))).contains(expected);
    }

    @Test
    void aChoiceReplacesTheWordBeforeTheCursor() {
        assertThat(assistant.complete("/* 😀 */ 1 + appl + 2", 17))
                .isEqualTo(new Completions(List.of("apples"), 13, 17));
    }

    @Test
    void offersNothingWhereThereIsNoJava() {
        assertThat(choices("// app‸")).isEmpty();
        assertThat(choices("var s = \"app‸")).isEmpty();
        assertThat(choices("var s = \"\"\"\n%mav‸")).isEmpty();
        assertThat(choices("%%bash\napp‸")).isEmpty();
        assertThat(choices("hashCo‸")).isEmpty();
        assertThat(choices("System.CHE‸")).isEmpty();
        assertThat(choices("int rest = 7\n%app‸")).containsExactly("apples");
    }

    @Test
    void magicsNeedNoShell() {
        Assistant lazy = new Assistant(() -> fail("the shell was asked for"), CellPackages::new, BuiltInMagics::create);

        assertThat(lazy.complete("%ja", 3).choices()).containsExactly("%jars");
    }

    @Test
    void explainsChecksAndMagics() {
        assertThat(explanation("TEST_CASE(\"a\") { REQ‸UIRE(x); }")).contains("REQUIRE ends the test");
        assertThat(explanation("CHECK_THAT(f(1), ‸")).contains("containsSubstring");
        assertThat(explanation("CTEST_TEST_LVL‸")).contains("Registers a method");
        assertThat(explanation("‸%maven a:b:1")).contains("%addMavenDependency", "settings.xml");
        assertThat(explanation("!ls ‸")).contains("shell");
        assertThat(explanation("unheardOf‸")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
        String‸ => java.lang.String
        Str‸ing name = "a"; => java.lang.String
        Ma‸th.abs(1) => java.lang.Math
        List<Inte‸ger> numbers; => java.lang.Integer
        int f(Hash‸Map<String, String> m) { return 1; } => java.util.HashMap
        class Mine implements Runna‸ble {} => java.lang.Runnable
        Map.Entry‸ => Map.Entry
        java.time.Duration‸ => java.time.Duration
        import java.time.Dur‸ation; => java.time.Duration
        import java.time.Duration;⏎Duration‸ => java.time.Duration
        record Point(int across) {}⏎Point‸ => Point
        Basket‸ => class Basket { int weight; }
        TEST_CASE("a") { SECTION("b") { Scanner‸ => java.util.Scanner
        """)
    void explainsAClassByItsName(String cell, String expected) {
        assertThat(explanation(cell.replace('⏎', '\n'))).contains(expected);
    }

    @Test
    void givesSignatures() {
        assertThat(explanation("int x = 1;\nMath.floo‸rMod(x, 2)")).contains("int Math.floorMod(int");
        assertThat(explanation("TEST_CASE(\"a\") { CHECK(\"\".isBlank‸")).contains("boolean String.isBlank()");
        assertThat(explanation("app‸les")).contains("apples", "int");
    }

    @Test
    void givesJavadocFromTheJdksSources() {
        assumeTrue(Files.exists(Path.of(System.getProperty("java.home"), "lib", "src.zip")), "this JDK has no src.zip");

        assertThat(explanation("\"\".isEmpty(‸")).contains("length() is 0").doesNotContain("{@");
    }

    @Test
    void anyCursorInAnyTextIsAnswered() {
        Random random = new Random(4);
        String[] pieces = {
            "{", "}", "(", ")", "\"", "'", "\\", "/*", "//", "\n", "%", "SECTION(", "x", ".", ";", ",", " "
        };
        for (int round = 0; round < 40; round++) {
            String text =
                    random.ints(12, 0, pieces.length).mapToObj(i -> pieces[i]).collect(joining());
            int cursor = random.nextInt(text.length() + 1);

            Completions found = assistant.complete(text, cursor);
            assistant.inspect(text, cursor);

            assertThat(found.start()).as(text).isBetween(0, cursor);
            assertThat(found.end()).isEqualTo(cursor);
        }
    }
}
