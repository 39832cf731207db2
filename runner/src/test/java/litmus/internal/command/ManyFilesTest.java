package litmus.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import litmus.internal.file.Folders;
import litmus.internal.headless.RunOptions;
import litmus.internal.workerclient.CoverageAgent;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.util.ClearSystemProperty;

/** The files of one run share compilers, cores and workers, and none may notice. */
@ClearSystemProperty(key = CoverageAgent.PROPERTY)
class ManyFilesTest {
    /** Self-contained cells that use the same few names. Each # becomes a digit. */
    private static final List<String> CELLS = List.of(
            "class Counter { static int made; int id = ++made + #; }",
            "record Counter(int id) { Counter() { this(#); } }",
            "int f(int n) { return n + #; }",
            "long f(long n) { return 100 / (n - #); }",
            "int f(int n) { return g(n); }",
            "int g(int n) { return \"#\"; }",
            "var items = new ArrayList<>(List.of(#, 2));",
            "import java.awt.*;\nList<String> items = null;",
            "items.add(f(#));",
            "display(new Counter());\nSystem.out.print(items);\nf(#) / 0",
            "f(#)",
            "$1 + $5",
            "%scope",
            "%tests",
            "TEST_CASE(\"counts\") { new Counter(); System.out.print(\"made\"); CHECK(new Counter().id == #); }",
            "TEST_CASE(\"items\") { items.add(#); CHECK(items.size() > #); }",
            "%%test \"sections\"\nSECTION(\"a\") { CHECK(f(#) > 4); } SECTION(\"b\") { f(1); items.get(9); }",
            "TEST_CASE(\"property\") { FOR_ALL(int n) { CHECK(f(n) != #); } }",
            "TEST_CASE(\"rule\") { CHECK_CODE(\"f\", isRecursive()); }",
            "TEST_CASE(\"text\") { CHECK(String.format(\"%.1f\", #.5).equals(\"2.5\")); CHECK(cuonter == 1); }");

    private static final String SEES_NOTHING = """
            class Gear { static int turns; }
            TEST_CASE("sees nothing") {
                CHECK(Gear.turns++ == 0);
                CHECK(Integer.getInteger("left") == null);
                CHECK(!Locale.getDefault().getLanguage().equals("tr"));
                CHECK(!TimeZone.getDefault().getID().equals("Pacific/Chatham"));
                CHECK_OUTPUT("a", { System.out.print("a"); });
            }
            """;

    private Folder folder;

    @BeforeEach
    void makeFolder(@TempDir Path path) {
        folder = new Folder(path);
    }

    @Test
    void aFolderGivesWhatEachFileGivesAlone() throws IOException {
        Random random = new Random(7);
        List<JsonNode> alone = new ArrayList<>();
        for (int number = 0; number < 6 * Integer.getInteger("litmus.seeds", 1); number++) {
            // Each starts by declaring the three names that most cells use.
            String[] cells = IntStream.concat(IntStream.of(0, 2, 6), random.ints(9, 0, CELLS.size()))
                    .mapToObj(index -> CELLS.get(index).replace("#", String.valueOf(random.nextInt(4))))
                    .toArray(String[]::new);
            alone.addAll(
                    entriesOf(folder.notebook((1000 + number) + ".ipynb", cells).toString()));
        }
        assertThat(alone).extracting(entry -> entry.get("status").asText()).contains("passed", "failed", "error");
        assertThat(entriesOf("@")).containsExactlyElementsOf(alone);
        assertThat(filesThatShare()).hasSameSizeAs(Folders.children(folder.path()));
    }

    @Test
    void noFileSeesWhatAnotherLeftInItsJvm() throws IOException {
        folder.write("library/Shelf.java", "public class Shelf { public static int books; }");
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, folder.path() + "/library/Shelf.java"))
                .isZero();
        String usesLibrary = """
                %classpath library
                TEST_CASE("library") { CHECK(Class.forName("Shelf").getField("books").getInt(null) == 0); }
                Class.forName("Shelf").getField("books").setInt(null, 1);
                """;
        folder.write("1.jsh", SEES_NOTHING);
        folder.write("2.jsh", SEES_NOTHING + usesLibrary + """
                System.setProperty("left", "1");
                Locale.setDefault(Locale.forLanguageTag("tr"));
                TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Chatham"));
                java.util.logging.Logger.getGlobal().setLevel(java.util.logging.Level.OFF);
                new Thread(() -> { while (true) { System.setProperty("left", "2"); Thread.yield(); } }).start();
                System.setOut(null);
                """);
        folder.write("3.jsh", "TEST_CASE(\"exits\") { System.exit(3); }");
        folder.write("4.jsh", """
                var kept = new ArrayList<long[]>();
                TEST_CASE("fills the heap") { try { kept.add(new long[Integer.MAX_VALUE]); } catch (Throwable full) { SUCCEED(); } }
                """);
        folder.write("5.jsh", "TEST_CASE(\"never ends\", \"[!timeout=0.05]\") { while (true) {} }");
        folder.write("6.jsh", SEES_NOTHING);
        folder.write(
                "7.jsh",
                SEES_NOTHING + usesLibrary + "assert java.util.logging.Logger.getGlobal().getLevel() == null;");

        assertThat(folder.test("@", "--exclude", "library").rows())
                .containsExactly(
                        "PASS sees nothing",
                        "PASS sees nothing",
                        "PASS library",
                        "ERROR exits",
                        "PASS fills the heap",
                        "ERROR never ends",
                        "PASS sees nothing",
                        "PASS sees nothing",
                        "PASS library");
    }

    @Test
    void filesWithEffectsRunOnceEachAndInOrder() throws IOException {
        for (String name : List.of("a", "b")) {
            folder.write(name + ".jsh", """
                    TEST_CASE("before") { CHECK(true); }
                    try (var log = new FileWriter("log", true)) { log.write("NAME"); }
                    Files.writeString(Path.of("c.jsh"), "TEST_CASE(\\"written by NAME\\") { CHECK(true); }");
                    """.replace("NAME", name));
        }
        folder.write("c.jsh", "TEST_CASE(\"as it was\") { CHECK(false); }");

        assertThat(folder.test("@").rows()).containsExactly("PASS before", "PASS before", "PASS written by b");
        assertThat(folder.read("log")).isEqualTo("ab");
    }

    @Test
    void onlyFilesThatTouchNothingOutsideShareAWorker() throws IOException {
        List<String> outside = List.of(
                "new PrintWriter(\"made\").close();",
                "new Formatter(\"made\").close();",
                "class Log extends PrintStream { Log() throws IOException { super(\"made\"); } }",
                "Function<String, File> open = File::new;",
                "%%writefile made\ntext",
                "!echo > made",
                "%reset",
                "TEST_CASE(\"t\") {}\n%tests -o made",
                "SimpleTimeZone.setDefault(null);",
                "class Bag extends ArrayList<String> { long count() { return parallelStream().count(); } }",
                "StreamSupport.stream(List.of().spliterator(), true);",
                "new Timer();",
                "interface Pool extends ExecutorService {}",
                "class Late { protected void finalize() { System.out.println(); } }",
                "String.class.getDeclaredFields();",
                "Class.forName(\"java.sql.DriverManager\");",
                "\"a\".intern();",
                "System.getProperty(\"user.dir\");",
                "enum Suit { HEART, SPADE }\nnew HashSet<>(List.of(Suit.values())).iterator().next() == Suit.HEART",
                "Stream.of(LocalDate.EPOCH).collect(Collectors.groupingBy(LocalDate::getDayOfWeek));",
                "System.out.println(new Object());",
                "System.nanoTime();",
                "Instant.now();",
                "REGISTER_PRINTER(String.class, text -> \"\");",
                "registerRenderer(String.class, \"text/plain\", text -> \"\");",
                "void deep() { deep(); }\ndeep();");
        for (int number = 0; number < outside.size(); number++) {
            folder.notebook("outside" + number + ".ipynb", outside.get(number));
        }
        folder.write("inside.jsh", SEES_NOTHING + """
                sealed interface Shape {}
                enum Corner implements Shape { LEFT }
                record Box(BigDecimal side, LocalDate made) implements Shape {}
                String name(Corner corner) { return switch (corner) { case LEFT -> "left" + corner; }; }
                TEST_CASE("the test language") {
                    int n = GENERATE(1, 2);
                    CAPTURE(n);
                    WITH_INPUT("3") { CHECK(new Scanner(System.in).nextInt() > new Random(n).nextInt(2)); }
                    CHECK_THROWS_AS(List.of().get(0), RuntimeException);
                    CHECK_THAT(name(Corner.LEFT), startsWith("l"));
                    CHECK(IntStream.range(0, n).boxed().allMatch(each -> each < 2));
                }
                EXO_TEST(boxes, { EXO_ASSERT_EQ_INT(1, 1); return new Box(BigDecimal.ONE, null).side().signum() == 1; });
                """);

        assertThat(filesThatShare()).containsExactly("inside.jsh");
        assertThat(folder.test("@/inside.jsh").status()).isZero();
        assertThat(folder.path().resolve("made")).doesNotExist();
        assertThat(ProcessHandle.current().descendants())
                .noneMatch(left -> left.info().commandLine().orElse("").contains("ExitOnOutOfMemoryError"));
    }

    private List<JsonNode> entriesOf(String path) throws IOException {
        return folder.test("-r", "json", path)
                .json()
                .get("tests")
                .valueStream()
                .<JsonNode>map(entry -> ((ObjectNode) entry).without("seconds"))
                .toList();
    }

    private List<String> filesThatShare() throws IOException {
        List<Path> files = Folders.children(folder.path());
        SelfContainedFiles early = new SelfContainedFiles();
        try (KeptRuns kept = new KeptRuns(
                false,
                new Terminal(new PrintWriter(Writer.nullWriter()), new PrintWriter(Writer.nullWriter()), false))) {
            early.run(
                    files,
                    1,
                    (file, workers) ->
                            FileRun.of(file, RunOptions.DEFAULT.withWorkers(workers), Set.of(), kept, false));
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
        return files.stream()
                .filter(early::hasRun)
                .map(file -> file.getFileName().toString())
                .toList();
    }
}
