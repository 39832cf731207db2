package litmus.internal.repl;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import litmus.internal.cli.Litmus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SaveIT {
    private static final String EXPLORATION = """
            TEST_CASE("before the reset") { CHECK(false); }
            /reset
            import java.text.*
            class Pile { List<Integer> items = new ArrayList<>(); int size() { return 0; } }
            Pile pile = new Pile()
            TEST_CASE("counts") { CHECK(pile.size() == 2); }
            class Pile { List<Integer> items = new ArrayList<>(); int size() { return items.size(); } }
            pile = new Pile()
            { pile.items.add(1); }
            %time pile.items.add(2)
            TEST_CASE("counts") { CHECK(pile.size() == 2); }
            misspelt()
            List.of().get(0)
            int steps = 1
            while (steps < 5) steps++
            int scale(int n) { return -n; }
            int scale(int n) { return 2 * n; }
            EXO_TEST(scales, { return scale(steps) == 10; })
            TEST_CASE("dropped") { CHECK(false); }
            /drop dropped
            int junk() { return 1; }
            /drop junk
            %draw steps
            %coverage
            TEST_CASE("rewritten") { CHECK(false); }
            var fence = \"""
                ```
                é\"""
            TEST_CASE("rewritten") { CHECK(fence.length() == 5); }
            int early = 0
            TEST_CASE("red when it ran") { CHECK(early == 1); }
            early++
            TEST_CASE("waits") { CHECK(never()); }
            """;

    @Test
    void eachFormatGivesTheVerdictsOfTheSession(@TempDir Path folder) {
        List<String> files = List.of("pile.ipynb", "pile.md", "pile.jsh");
        Litmus.Result typed = Litmus.in(folder)
                .input(EXPLORATION + "%tests counts\n/save " + String.join("\n/save ", files))
                .run("repl");
        assertThat(typed.out()).contains("Saved pile.jsh, with 5 tests.");
        for (String file : files) {
            assertThat(folder.resolve(file))
                    .content()
                    .doesNotContain(
                            "reset",
                            "misspelt",
                            "get(0)",
                            "-n",
                            "dropped",
                            "junk",
                            "CHECK(false)",
                            "/save",
                            "%draw",
                            "%coverage");
            Litmus.Result saved = Litmus.in(folder).run("test", file);
            assertThat(saved.out().lines().filter(line -> line.matches("[A-Z]{4,5} .*")))
                    .as(saved.out())
                    .containsExactlyInAnyOrder(
                            "PASS counts", "PASS scales", "PASS rewritten", "FAIL red when it ran", "WAIT waits");
            assertThat(saved.status()).isEqualTo(1);
        }
    }

    @Test
    void inputDropsAndJUnitClassesAreSavedToo(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("old.jsh"), """
                int helper() { return 1; }
                TEST_CASE("from a file") { CHECK(false); }""");
        Litmus.Result typed = Litmus.in(folder)
                .input("""
                var in = new Scanner(System.in)
                int age = in.nextInt()
                9
                Integer.parseInt(new Scanner(System.in).nextLine())
                a slip
                var words = List.of(new Scanner(System.in).nextLine(), new Scanner(System.in).nextLine())
                "Zoë" \\u
                two
                TEST_CASE("typed") { CHECK(age == 9); CHECK(words.toString().equals("[\\"Zoë\\" \\\\u, two]")); }
                TEST_CASE("own input") { WITH_INPUT("3") { CHECK(in.nextInt() == 3); } }
                /open old.jsh
                /drop from a file
                /drop helper
                TEST_CASE("lacks") { CHECK(helper() == 1); }
                %%tspec
                :test gone
                $ false
                :test command
                $ true

                /drop gone
                %maven org.junit.jupiter:junit-jupiter-api:JUPITER
                import org.junit.jupiter.api.*
                %%Test
                class Unit { @Test void red() { Assertions.fail(); } @Test void gone() { Assertions.fail(); } }

                /drop Unit.gone
                %tests command,Unit*
                /save plain.md
                /save --with-input all.md
                """.replace("JUPITER", Test.class.getPackage().getImplementationVersion()))
                .run("repl");
        assertThat(typed.out()).as(typed.err()).contains("Saved all.md, with 5 tests and the input that you typed.");
        assertThat(folder.resolve("all.md")).content().doesNotContain("a slip");
        assertThat(typed.out()).contains("lacks what you typed");
        assertThat(folder.resolve("plain.md"))
                .content()
                .contains("in.nextInt()", "is not saved")
                .doesNotContain("TypedInput", "\"two\"");

        Litmus.Result saved = Litmus.in(folder).run("test", "all.md");
        assertThat(saved.out().lines().filter(line -> line.matches("[A-Z]{4,5} .*")))
                .as(saved.out())
                .containsExactlyInAnyOrder(
                        "PASS typed", "PASS own input", "WAIT lacks", "PASS command", "FAIL Unit.red");
    }

    @Test
    void declaringAVariableAgainIsAnEditInTheFileToo(@TempDir Path folder) {
        Litmus.Result typed = Litmus.in(folder).input("""
                int limit = 1
                TEST_CASE("breaks") { CHECK(limit == 1); }
                int limit = 2
                var names = new ArrayList<>(List.of("old"))
                names.add("added")
                TEST_CASE("mended") { CHECK(names.equals(List.of("new", "added"))); }
                var names = new ArrayList<>(List.of("new"))
                String first() { return names.get(0); }
                names.add(0, "last")
                TEST_CASE("below the edit") { CHECK(first().equals("last") && names.size() == 2); }
                %tests
                /save edits.md
                /save edits.jsh
                """).run("repl");
        List<String> shown = verdicts(typed);
        String[] expected = {"FAIL breaks", "PASS mended", "PASS below the edit"};

        assertThat(shown.subList(shown.size() - 3, shown.size())).containsExactlyInAnyOrder(expected);
        for (String file : List.of("edits.md", "edits.jsh")) {
            assertThat(folder.resolve(file)).content().doesNotContain("limit = 1");
            assertThat(verdicts(Litmus.in(folder).run("test", file))).containsExactlyInAnyOrder(expected);
        }
    }

    @Test
    void aTestKeepsItsSetUpWhereverItRanLast(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("limit.jsh"), """
                int limit = 1;
                TEST_CASE("opened") { CHECK(limit == 1); }""");
        Litmus.in(folder).input("""
                var seen = new ArrayList<Integer>()
                TEST_CASE("fills") { seen.add(1); CHECK(seen.size() == 1); }
                TEST_CASE("hidden", "[.]") { CHECK(seen.size() == 1); }
                seen.add(2)
                %tests fills,hidden
                seen.size() + 40
                /open limit.jsh
                /open limit.jsh
                int limit = 2
                /save seen.md
                """).run("repl");

        assertThat(folder.resolve("seen.md"))
                .content()
                .containsOnlyOnce("hidden")
                .doesNotContain("40");
        assertThat(verdicts(Litmus.in(folder).run("test", "seen.md"))).containsExactly("PASS fills", "FAIL opened");
    }

    @Test
    void anEarlierResultKeepsItsNameInAFileThatNumbersItsCellsOtherwise(@TempDir Path folder) {
        Litmus.in(folder).input("""
                misspelt()
                6 * 7
                int next = $2 + 1
                TEST_CASE("next") { CHECK(next == 43); }
                /save next.md
                """).run("repl");

        assertThat(folder.resolve("next.md")).content().contains("int $2 = 6 * 7;");
        assertThat(verdicts(Litmus.in(folder).run("test", "next.md"))).containsExactly("PASS next");
    }

    private static List<String> verdicts(Litmus.Result result) {
        return result.out()
                .lines()
                .filter(line -> line.matches("[A-Z]{4,5} .*"))
                .toList();
    }
}
