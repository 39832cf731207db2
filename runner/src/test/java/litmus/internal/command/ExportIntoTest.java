package litmus.internal.command;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import litmus.internal.maven.Coordinates;
import litmus.internal.maven.Library;
import litmus.internal.maven.MavenResolver;
import litmus.internal.session.Cell;
import litmus.internal.session.Session;
import litmus.internal.setup.Sessions;
import litmus.internal.workerclient.CoverageAgent;
import litmus.session.CellError;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.util.ClearSystemProperty;
import picocli.CommandLine;

/** In the sample notebooks, just the tests and sections whose names start with "red" fail. */
@ClearSystemProperty(key = CoverageAgent.PROPERTY)
class ExportIntoTest {
    private static final Path SAMPLES = Path.of("src/test/resources/litmus/internal/command/into");
    private static final String TESTS = "shop/src/test/java/com/shop/";

    private Folder folder;

    /** It has no build file, so that no build tool need be asked. ExportIntoIT has Maven, JUnit 4 and Java 8. */
    @BeforeEach
    void makeProject(@TempDir Path path) throws Exception {
        folder = new Folder(path);
        folder.write("shop/src/main/java/com/shop/Till.java", """
                /* Copyright the shop. */
                package com.shop;

                public class Till {
                    private int sum;
                    void add(int price) { sum += price; }
                    public int sum() { return sum; }
                }
                """);
        Path lib = Files.createDirectories(path.resolve("shop/lib"));
        for (Library library : new MavenResolver()
                .resolve(List.of(Coordinates.parse("org.junit.jupiter:junit-jupiter-api:6.1.3")), file -> {})) {
            Files.copy(library.file(), lib.resolve(library.file().getFileName()));
        }
    }

    private Folder.Result export(String... args) {
        return folder.execute(
                new CommandLine(new ExportCommand()),
                new StringWriter(),
                Stream.concat(Stream.of(args), Stream.of("--into", "@/shop")).toArray(String[]::new));
    }

    private Exported project() {
        return new Exported(folder.path().resolve("shop"));
    }

    @Test
    void everyFormKeepsItsVerdict() throws Exception {
        Path notebook = SAMPLES.resolve("forms.md");
        List<String> inNotebook = folder.test(notebook.toString(), "-r", "json").verdicts();

        Folder.Result result = export(notebook.toString());

        assertThat(result.out()).as(result.err()).contains("package com.shop, 34 tests");
        List<String> verdicts = project().plainVerdicts();
        assertThat(verdicts)
                .hasSize(33)
                .allSatisfy(verdict -> assertThat(verdict.matches("(failed|error): .*"))
                        .as(verdict)
                        .isEqualTo(verdict.contains("red: ")));
        assertThat(redTests(verdicts)).isEqualTo(redTests(inNotebook));
        assertThat(verdicts).contains("skipped: skipped", "passed: a stack / push 2", "passed: a stack / push 3");
        assertThat(folder.read(TESTS + "FormsTest.java"))
                .doesNotContain("import litmus", "import static litmus", "CHECK", "@Order");
    }

    private static Set<String> redTests(List<String> verdicts) {
        return verdicts.stream()
                .filter(verdict -> verdict.matches("(failed|error): .*"))
                .map(verdict -> verdict.replaceAll("^\\w+: | / .*", ""))
                .collect(toSet());
    }

    @Test
    void itReadsAsADeveloperWouldHaveWrittenIt() throws Exception {
        folder.notebook(
                "01 escapes.ipynb",
                "%project shop\n%package com.shop",
                "String escape(String text) { return text.replace(\",\", \"\\\\,\"); }",
                "var scratch = 5;\nescape(\"a,b\")",
                "var till = new Till();\ntill.add(2);\nint sumWith(int price) { var other = new Till(); other.add(price); return other.sum(); }",
                "till.sum()",
                """
                TEST_CASE("a comma") {
                    String text = "a";
                    SECTION("is escaped") { CHECK(escape(text + ",").equals("a\\\\,")); }
                    SECTION("needs a text") { CHECK_THROWS_AS(escape(null), NullPointerException); }
                }
                TEST_CASE("sums") { CHECK(till.sum() == 2); }
                TEST_CASE("adds") { till.add(1); REQUIRE(till.sum() == sumWith(3)); }""");

        Folder.Result result = export("@/01 escapes.ipynb");

        assertThat(result.out()).as(result.err()).contains("add      src/main/java/com/shop/Escapes.java");
        assertThat(folder.read("shop/src/main/java/com/shop/Escapes.java"))
                .contains("escape(")
                .doesNotContain("scratch", "sumWith");
        assertThat(folder.read(TESTS + "EscapesTest.java")).isEqualTo("""
                /* Copyright the shop. */
                package com.shop;

                import static com.shop.Escapes.escape;
                import static org.junit.jupiter.api.Assertions.assertEquals;
                import static org.junit.jupiter.api.Assertions.assertThrows;

                import org.junit.jupiter.api.BeforeEach;
                import org.junit.jupiter.api.DisplayName;
                import org.junit.jupiter.api.Test;

                class EscapesTest {
                    private final Till till = new Till();

                    private static int sumWith(int price) { var other = new Till(); other.add(price); return other.sum(); }

                    @BeforeEach
                    void setUp() {
                        till.add(2);
                    }

                    @Test
                    @DisplayName("a comma / is escaped")
                    void aCommaIsEscaped() {
                        String text = "a";
                        assertEquals("a\\\\,", escape(text + ","));
                    }

                    @Test
                    @DisplayName("a comma / needs a text")
                    void aCommaNeedsAText() {
                        String text = "a";
                        assertThrows(NullPointerException.class, () -> escape(null));
                    }

                    @Test
                    void sums() {
                        assertEquals(2, till.sum());
                    }

                    @Test
                    void adds() {
                        till.add(1);
                        assertEquals(till.sum(), sumWith(3));
                    }
                }
                """);
    }

    @Test
    void whatHasNoPlainFormIsRefusedByCellAndReason() throws IOException {
        folder.notebook(
                "a.ipynb",
                "TEST_CASE(\"types\") { CHECK_NOT_COMPILES({ int n = \"\"; }); }",
                "TEST_CASE(\"known\", \"[!shouldfail]\") { FAIL(); }",
                "TEST_CASE(\"maybe\") { if (Math.abs(1) > 0) { SECTION(\"s\") {} } }",
                "%%tspec\n$ true",
                "CHECK(1 == 2);");
        folder.notebook(
                "b.ipynb",
                "class Even implements ValueMatcher<Integer> { public boolean match(Integer n) { return true; } public String describe(Integer n, boolean b) { return \"\"; } }",
                "TEST_CASE(\"own\") { CHECK_THAT(2, new Even()); }",
                "TEST_CASE(\"rule\") { CHECK_CODE(\"Even.match\", hasNoLoops()); }",
                "void parts() { SECTION(\"s\") {} }\nTEST_CASE(\"helper\") { parts(); }");

        Folder.Result result = export("@/a.ipynb", "@/b.ipynb");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err())
                .contains(
                        "a.ipynb, cell 1, line 1: the test \"types\" uses CHECK_NOT_COMPILES",
                        "a.ipynb, cell 2, line 1: the test \"known\" is tagged [!shouldfail]",
                        "a.ipynb, cell 3, line 1: the test \"maybe\" has a section that depends on a condition",
                        "runs commands",
                        "a.ipynb, cell 5, line 1: this statement fails",
                        "b.ipynb, cell 1, line 1: ValueMatcher has no plain form",
                        "b.ipynb, cell 2, line 1: CHECK_THAT(2, new Even()) has no plain form",
                        "b.ipynb, cell 3, line 1: CHECK_CODE has no plain form",
                        "b.ipynb, cell 4, line 1: SECTION has no plain form here");
        assertThat(project().sources()).hasSize(1);
    }

    @Test
    void aTimingIsLeftOutUnlessATestRestsOnIt() throws IOException {
        String timing = "var pile = new ArrayList<Integer>();\n%timeit -n 2 -r 1 -w 0 pile.add(1)";
        folder.notebook("a.ipynb", timing, "TEST_CASE(\"t\") { CHECK(pile.size() == 2); }");
        assertThat(export("@/a.ipynb").err()).contains("cell 1, line 2: tests may rest on what %timeit does");

        folder.notebook("a.ipynb", timing, "TEST_CASE(\"t\") { CHECK(true); }");
        assertThat(export("@/a.ipynb").status()).isZero();
        assertThat(folder.read("shop/src/test/java/com/shop/ATest.java")).doesNotContain("pile");
    }

    @Test
    void onlyWhatItWroteAndNobodyChangedIsReplaced() throws IOException {
        folder.notebook(
                "a.ipynb",
                "%maven org.commonmark:commonmark:0.33.0",
                "class Old {}\nclass Moves {}",
                "TEST_CASE(\"t\") { CHECK(org.commonmark.parser.Parser.builder() != null); }");
        assertThat(export("@/a.ipynb", "--dry-run").out())
                .contains(
                        "add      src/test/java/com/shop/ATest.java",
                        "Missing dependency: org.commonmark:commonmark:0.33.0, with the scope test.");
        assertThat(folder.path().resolve("shop").toFile().list()).containsExactlyInAnyOrder("lib", "src");
        export("@/a.ipynb");

        folder.notebook("a.ipynb", "%%test\nclass Moves {}\nTEST_CASE(\"t\") { CHECK(true); }");
        assertThat(export("@/a.ipynb").out())
                .contains(
                        "replace  src/test/java/com/shop/ATest.java",
                        "leave    src/main/java/com/shop/Old.java",
                        "remove   src/main/java/com/shop/Moves.java");
        assertThat(project().sources())
                .map(path -> path.replace("java/com/shop/", ""))
                .containsExactly(
                        "src/main/Old.java", "src/main/Till.java", "src/test/ATest.java", "src/test/Moves.java");

        folder.write(TESTS + "ATest.java", "// mine now");
        folder.notebook("b.ipynb", "class Till {}");
        assertThat(export("@/a.ipynb", "@/b.ipynb").err())
                .contains("ATest.java has been edited since", "Till.java is already there, and no export wrote it");
        assertThat(folder.read(TESTS + "ATest.java")).isEqualTo("// mine now");
        assertThat(folder.read("shop/src/main/java/com/shop/Till.java")).contains("sum");
    }

    @Test
    void aSessionGoesIntoItsOwnProjectOrCarriesItsClasses() throws Exception {
        folder.write("shop/src/main/java/com/shop/Rate.java", """
                package com.shop;
                public final class Rate {
                    private final String[] names = {"low"};
                    private final Object lock = new Object();
                    public String label(int n) { synchronized (lock) { return String.format("%s %d", names[0], n); } }
                }
                """);
        try (Session session = Sessions.open(SessionOptions.builder().directory(folder.path()), event -> {})) {
            List<String> cells = List.of(
                    "%project shop\nimport com.shop.*;",
                    "var rate = new Rate();",
                    "rate.label(0)",
                    "TEST_CASE(\"labels\") { CHECK(rate.label(1).equals(\"low 1\")); }",
                    "TEST_CASE(\"red\") { CHECK(rate.label(2).isEmpty()); }",
                    "%export out",
                    "%export --into");
            for (int index = 0; index < cells.size(); index++) {
                assertThat(session.evaluate(Cell.of(cells.get(index), index + 1))
                                .filter(error -> error.kind() != CellError.Kind.RED_TESTS))
                        .isEmpty();
            }
        }

        assertThat(project().plainVerdicts()).containsExactlyInAnyOrder("passed: labels", "failed: red");
        assertThat(folder.read(TESTS + "LabelsTest.java"))
                .contains("private static final Rate rate = new Rate();")
                .doesNotContain("label(0)", "@Order");
        assertThat(folder.read("out/src/test/java/out/OutTest.java")).doesNotContain("label(0)");
        try (ZipFile classes =
                new ZipFile(folder.path().resolve("out/lib/out-classes.jar").toFile())) {
            assertThat(classes.getEntry("com/shop/Rate.class")).isNotNull();
        }
    }

    /** Each test looks at one bit of a number that depends on much, so wrong set-up or a wrong order shows. */
    @Test
    void randomSharedStateGivesTheNotebooksVerdicts() throws Exception {
        int rounds = Integer.getInteger("rounds", 2);
        Set<String> red = new HashSet<>();
        int exported = 0;
        for (int seed = 0; seed < rounds; seed++) {
            String file =
                    folder.notebook("n" + seed + ".ipynb", randomCells(seed)).toString();
            Folder.Result result = export(file);
            if (result.status() == 0) {
                exported++;
                red.addAll(redTests(folder.test(file, "-r", "json").verdicts()));
            } else {
                assertThat(result.err())
                        .containsAnyOf("declares again", "declared again", "has no verdict")
                        .doesNotContain("compile", "main sources");
            }
        }

        assertThat(exported).isGreaterThan(rounds / 2);
        assertThat(redTests(project().plainVerdicts())).isNotEmpty().isEqualTo(red);
    }

    private static String[] randomCells(int seed) {
        Random random = new Random(seed);
        Function<String, String> pick =
                choices -> List.of(choices.split("\\|")).get(random.nextInt(choices.split("\\|").length));
        List<String> cells = new ArrayList<>(List.of(
                "class Box%1$d { int v = 1; int get() { return v; } int bump() { return ++v; } }\nclass Ids%1$d { static int last; }"
                        .formatted(seed),
                "var box = new Box%d(); var list = new ArrayList<Integer>(); var alias = list; int x = 1; int y = 2; int twiceY() { return 2 * y; }"
                        .formatted(seed)));
        Supplier<String> value = () ->
                pick.apply("box.get()|box.get()|box.bump()|list.size()|alias.size()|x|x|twiceY()|Ids" + seed + ".last");
        Supplier<String> change =
                () -> pick.apply("box.bump();|list.add(3);|alias.add(x);|x += 1;|y++;|Ids" + seed + ".last++;|;|;");
        for (int step = 0; step < 4 + seed % 9; step++) {
            String test = "TEST_CASE(\"t" + seed + "x" + step + "\") ";
            String check = "CHECK(" + value.get() + " % 2 == 0);";
            String again = seed % 3 < 2 ? "" : "|var box = new Box" + seed + "();|int x = " + step + ";";
            cells.add(pick.apply(change.get() + "|" + change.get() + "|" + value.get() + again));
            cells.add(test
                    + pick.apply("{ " + check + " }|{ " + check + change.get() + " }|{ " + change.get() + check + " }|"
                            + "{ SECTION(\"a\") { " + change.get() + " } SECTION(\"b\") { " + check + " } }"));
        }
        return cells.toArray(String[]::new);
    }
}
