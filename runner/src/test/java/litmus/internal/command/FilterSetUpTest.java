package litmus.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A test that runs without the tests above it still finds what they leave for it. */
class FilterSetUpTest {
    private static final String TOP = """
            var xs = new ArrayList<Integer>();
            Path computed() { return Path.of("no" + "te".repeat(1)); }
            Files.writeString(computed(), "");
            Files.writeString(Path.of("a.txt"), "");""";

    @TempDir
    static Path path;

    private static Folder folder;

    @BeforeAll
    static void makeLibrary() throws IOException {
        folder = new Folder(path);
        Path source = folder.write("tally/Tally.java", """
                package tally;
                public class Tally {
                    static class Store { static int count; }
                    public static int count() { return Store.count; }
                    public static void add() { Store.count++; }
                    public static void save() throws Exception { new java.io.FileOutputStream("saved").close(); }
                }""");
        runTool("javac", "-proc:none", source.toString());
        runTool("jar", "cf", path.resolve("tally.jar").toString(), "-C", path.toString(), "tally");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        xs.add(1); Files.writeString(Path.of("log"), "");   | xs.isEmpty()
        tally.Tally.add();                                  | tally.Tally.count() == 0
        Files.writeString(Path.of("a.txt"), "x");           | Files.size(Path.of("a.txt")) == 0
        Files.writeString(computed(), "x");                 | Files.size(computed()) == 0
        Locale.setDefault(Locale.GERMANY);                  | !String.format("%.1f", 1.0).equals("1,0")
        java.util.logging.Logger.getGlobal().setFilter(r -> true); | java.util.logging.Logger.getGlobal().getFilter() == null
        """)
    void anEarlierTestRunsUnreportedIfASelectedOneMayNeedIt(String earlier, String check) throws IOException {
        notebook(earlier, "", check);
        assertThat(rows("--filter", "sees")).containsExactly("FAIL sees");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        tally.Tally.add();                        | tally.Tally.save();                           | tally.Tally.count() == 0
        xs.add(1);                                | Files.writeString(Path.of("c.txt"), "" + xs); | Files.size(Path.of("a.txt")) == 1
        xs.add(1);                                | xs.forEach(x -> tally.Tally.add());           | tally.Tally.count() == 0
        Files.writeString(Path.of("a.txt"), "x"); | long size = Files.size(Path.of("a.txt"));     | size == 0
        xs.add(1);                                | Files.writeString(Path.of("a.txt"), "" + xs); | Files.size(Path.of("a.txt")) == 2
        """)
    void aTestIsStaleIfItIsTooLateForThatAndAForkJudgesIt(String earlier, String between, String check)
            throws IOException {
        notebook(earlier, between, check);
        assertThat(folder.test("@/a.ipynb", "--filter", "sees").out())
                .contains("STALE sees", "the filter leaves out, in cell 4", "--fork");
        assertThat(rows("--filter", "sees", "--fork")).containsExactly("FAIL sees");
    }

    @Test
    void inAnotherOrderATestFindsWhatTheOneBeforeItWroteOverACellsFile() throws IOException {
        notebook(
                "Files.writeString(Path.of(\"a.txt\"), \"x\");",
                "Files.writeString(Path.of(\"a.txt\"), \"cell\");",
                "Files.size(Path.of(\"a.txt\")) == 1");
        assertThat(rows("--sort", "name")).containsExactly("PASS earlier", "PASS sees");
    }

    @Test
    void forksThatArePlayedBackRunItToo() throws IOException {
        notebook(
                "tally.Tally.add();",
                "EXO_TEST(b, { return true; }); EXO_TEST(c, { return true; });",
                "tally.Tally.count() == 0");
        assertThat(rows("--fork")).containsExactly("PASS earlier", "PASS b", "PASS c", "FAIL sees");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Files.writeString(Path.of("b.txt"), "");                   | Files.size(Path.of("a.txt")) == 0
        Files.createTempFile(Path.of(""), "scratch", "");          | Files.size(Path.of("a.txt")) == 0
        tally.Tally.add(); Files.writeString(Path.of("b.txt"), ""); | xs.isEmpty()
        """)
    void anEarlierTestThatNothingNeedsDoesNotRun(String earlier, String check) throws IOException {
        notebook(earlier, "", check);
        assertThat(rows("--filter", "sees")).containsExactly("PASS sees");
        assertThat(path.toFile().list()).noneMatch(name -> name.equals("b.txt") || name.startsWith("scratch"));
    }

    /** The library has had an effect, so its uses cannot be replayed. */
    private static void notebook(String earlier, String between, String check) throws IOException {
        folder.notebook(
                "a.ipynb",
                "%jars tally.jar",
                "tally.Tally.save();",
                TOP,
                "TEST_CASE(\"earlier\") { " + earlier + " CHECK(true); }",
                between,
                "TEST_CASE(\"sees\") { CHECK(" + check + "); }");
    }

    private static List<String> rows(String... options) {
        return folder.test(Stream.concat(Stream.of("@/a.ipynb"), Stream.of(options))
                        .toArray(String[]::new))
                .rows();
    }

    private static void runTool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
