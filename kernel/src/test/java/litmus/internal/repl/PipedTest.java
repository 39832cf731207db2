package litmus.internal.repl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import litmus.internal.file.UserFiles;
import litmus.internal.report.Palette;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class PipedTest {
    @TempDir
    Path folder;

    private record Ran(int status, String out, String err) {}

    private Ran pipe(String input, Path... files) throws InterruptedException {
        return pipe(SessionOptions.builder(), input, files);
    }

    private Ran pipe(SessionOptions.Builder options, String input, Path... files) throws InterruptedException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Prompt.piped(
                options.directory(folder),
                Stream.of(files)
                        .map(file -> Prompt.entry("/open", file.toString()))
                        .toList(),
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8),
                Palette.PLAIN);
        return new Ran(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void whatTheEditorSavesIsTheNextEntryAndIsOfferedAgainIfItDoesNotCompile() throws Exception {
        // It keeps what it was given, and then applies the next line of edits.
        Files.writeString(folder.resolve("my editor"), """
                cat "$1" >>offered; edit=$(head -1 edits); sed 1d edits >rest; mv rest edits
                [ "$edit" = quit ] && exit 1
                sed "$edit" "$1" >new; cp new "$1"
                """);
        Files.writeString(folder.resolve("edits"), "s/n;/2 * m;/\ns/m;/n;/\ns/x/y/\nquit\ns/== 4/== 5/\ns/1/7/\n");
        UserFiles.write(
                folder.resolve("src/a/Own.java"),
                "package a; public class Own { public static int n() { return 1; } }",
                false);
        Ran ran = pipe(SessionOptions.builder().environment(Map.of("VISUAL", "", "EDITOR", "sh 'my editor'")), """
                /** Twice. */ int twice(int n) { return n; }
                TEST_CASE("it doubles") { CHECK(twice(2) == 4); }
                /edit twice
                /edit twice
                /edit twice
                /edit twice
                /edit it doubles
                /edit thrice
                /save kept.md
                %project
                /edit Own
                "now " + a.Own.n()
                """);
        assertThat(ran.out())
                .containsSubsequence(
                        "FAIL it doubles",
                        "PASS it doubles (fixed)",
                        "twice is unchanged.",
                        "FAIL it doubles",
                        "now 7");
        assertThat(ran.err()).contains("The editor ended with status 1", "no test called thrice");
        assertThat(folder.resolve("offered"))
                .content()
                .containsSubsequence("/** Twice. */", "return n;", "2 * m;", "2 * n;", "TEST_CASE");
        assertThat(folder.resolve("kept.md"))
                .content()
                .contains("2 * n;", "== 5")
                .doesNotContain("/edit", "== 4");
    }

    @Test
    void aSavedDefinitionStaysInItsPackage() throws Exception {
        pipe("""
                %package a
                record A() {}
                TEST_CASE("named") { CHECK((A.class.getName() + B.class.getName()).equals("a.Ab.B")); }
                %package b
                record B() {}
                /save two.md
                """);
        assertThat(pipe("/open two.md").out()).contains("PASS named");
    }

    @Test
    void aSavedFileRepeatsWhatCodeDidBeforeItFailed() throws Exception {
        Ran typed = pipe("""
                var seen = new ArrayList<Integer>()
                for (int n : List.of(1, 0)) seen.add(1 / n)
                seen.set(0, 5)
                int typo = 1 / 0
                int later = Integer.parseInt("x")
                later = 2
                int unset = Integer.parseInt("y")
                !echo made>made.txt && exit 3
                TEST_CASE("kept") { CHECK(seen.equals(List.of(5)) && later == 2 && new File("made.txt").exists()); }
                TEST_CASE("unset") { CHECK(unset == 0); }
                { later = 3; System.exit(0); }
                /save a.md
                /save a.jsh
                /save a.ipynb
                """);
        assertThat(typed.out()).contains("The file lacks what cell 11 changed before it was stopped.");
        for (String file : List.of("a.md", "a.jsh", "a.ipynb")) {
            Files.delete(folder.resolve("made.txt"));
            assertThat(folder.resolve(file)).content().doesNotContain("typo");
            Ran opened = pipe("/open " + file);
            assertThat(opened.out()).as(opened.err()).contains("PASS kept", "WAIT unset");
        }
    }

    @Test
    void entriesTakeAsManyLinesAsTheyNeedHoweverTheFileWasSaved() throws Exception {
        String input = """
                int twice(int n)
                {
                    return n;
                }
                %%test
                TEST_CASE("doubles") {

                    CHECK(twice(0) + twice(2) == 4);
                }

                int twice(int n) { return 2 *
                    n; }
                "Hi " + new Scanner(System.in).nextLine()
                Zoë
                twice(21)""";
        Ran ran = pipe("\uFEFF" + input.replace("\n", "\r\n"));
        assertThat(ran.out())
                .containsSubsequence("FAIL doubles", "PASS doubles (fixed)")
                .endsWith("Hi Zoë\n42\n");
        assertThat(ran.err()).isEmpty();
        assertThat(ran.status()).isZero();
    }

    @Test
    void bracketsInTextDoNotProlongAnEntryAndAMistakeEndsIt() throws Exception {
        Ran ran = pipe("""
                int size() { // {
                    /* ( " */ return "\\"{".length() + '(' - '(' + \"""
                        [ \\\""" {
                        \""".length();
                }
                size()
                void unclosed() { print("a);
                1
                void crossed() {
                    print(1; }
                2""");
        assertThat(ran.out()).isEqualTo("10\n1\n2\n");
    }

    @Test
    void theCommandsOfJShellListAndChangeTheSession() throws Exception {
        Files.writeString(folder.resolve("shapes.jsh"), "record Square(int side) {}");
        Path first = Files.writeString(folder.resolve("Zoë's \"first\".jsh"), "import java.text.*;");
        Ran ran = pipe("""
                /open shapes.jsh
                int apples = 12
                int pears = 1
                int eat(int n) { return apples - n; }
                /drop pears
                /vars
                /methods
                /types
                /imports
                /list eat
                /reset
                /vars
                /help
                /exit
                "not reached"
                """, first);
        assertThat(ran.out())
                .startsWith("""
                        int apples = 12
                        int eat(int)
                        record Square
                        import java.text.*
                        int eat(int n) { return apples - n; }
                        """)
                .contains("No variables have been declared.", "/drop", "/open", "/reset", "/save", "/exit")
                .doesNotContain("not reached");
        assertThat(ran.status()).as(ran.err()).isZero();
    }

    @Test
    void aFailedEntryOrATestLeftRedGivesStatus1() throws Exception {
        Ran failed = pipe("1 / 0\n/exit now\n\"goes on\"\nif (true) {\n");
        assertThat(failed.out()).isEqualTo("goes on\n");
        assertThat(failed.err()).contains("ArithmeticException", "a status from 0 to 255", "never closed", "cell 4");
        assertThat(failed.status()).isEqualTo(1);
        assertThat(pipe("TEST_CASE(\"waits\") { CHECK(later()); }").status()).isEqualTo(1);
    }

    @Test
    void saveLosesNoFileAndWritesNoneThatWouldMeanSomethingElse() throws Exception {
        Path theirs = Files.writeString(folder.resolve("theirs.md"), "notes");
        Files.writeString(folder.resolve("forced.md"), "notes");
        Ran ran = pipe("""
                /save empty.md
                int n = 0
                /save theirs.md
                /save n.txt
                /save --force forced.md
                EXO_SETUP({ n = 1; return true; }); EXO_TEST(set, { return n == 1; });
                EXO_TEST(other, { return true; });
                /save forced.md
                /save hooks.jsh
                /reset
                %%writefile data.txt
                text

                /save magic.jsh
                """);
        assertThat(ran.err())
                .contains(
                        "nothing to save",
                        "theirs.md exists",
                        "must end in",
                        "a set-up or tear-down",
                        "cannot hold %%writefile");
        assertThat(theirs).hasContent("notes");
        assertThat(folder.resolve("forced.md")).content().contains("int n = 0;", "EXO_TEST(other");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("theirs.md", "forced.md", "data.txt");
    }
}
