package litmus.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.internal.workerclient.CoverageAgent;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.util.ClearSystemProperty;
import picocli.CommandLine;

@ClearSystemProperty(key = CoverageAgent.PROPERTY)
class ExportCommandTest {
    private Folder folder;
    private Exported project;

    @BeforeEach
    void makeFolder(@TempDir Path path) {
        folder = new Folder(path);
        project = new Exported(path.resolve("out"));
    }

    private Folder.Result export(String... args) {
        CommandLine command = new CommandLine(new ExportCommand()).setCaseInsensitiveEnumValuesAllowed(true);
        return folder.execute(command, new StringWriter(), args);
    }

    @Test
    void finalDeclarationsBecomeSourcesAndProseBecomesJavadoc() throws Exception {
        folder.write("01 leap-years.md", """
                # Leap years

                ```java
                boolean isLeap(int year) { return year % 4 == 0; }
                ```

                A `Span` ends */ here, @author \\u000a <script>.

                ```java
                import java.time.*;
                /** Of whole years. */
                private record Span(Year first, Year last) {}
                boolean isLeap(int year) { return Year.isLeap(year); }
                var known = new TreeSet<Integer>();
                ```

                Centuries are the hard part.

                ```java
                %%test
                void checkLeap(int year) { CHECK(isLeap(year)); }
                known.add(2000);
                TEST_CASE("centuries", "[calendar]") { known.forEach(year -> checkLeap(year)); CHECK(known.size() == 1); }
                TEST_CASE("another") { CHECK(known.size() == 1); }
                ```
                """);

        Folder.Result result = export("@/01 leap-years.md", "--to", "@/out", "--package", "com.example");

        assertThat(result.out()).as(result.err()).contains("package com.example.leapyears, 2 tests");
        assertThat(project.read("src/main/java/com/example/leapyears/LeapYears.java"))
                .isEqualTo("""
                package com.example.leapyears;

                import java.time.Year;

                /** The methods and values of 01 leap-years.md. */
                public final class LeapYears {
                    private LeapYears() {}

                    public static boolean isLeap(int year) { return Year.isLeap(year); }
                }
                """);
        assertThat(project.read("src/main/java/com/example/leapyears/Span.java"))
                .isEqualTo("""
                package com.example.leapyears;

                import java.time.Year;

                /**
                 * A <code>Span</code> ends *&#47; here, &#64;author &#92;u000a &lt;script&gt;.
                 *
                 * Of whole years.
                 */
                public record Span(Year first, Year last) {}
                """);
        assertThat(project.read("src/test/java/com/example/leapyears/LeapYearsTest.java"))
                .contains("/** Centuries are the hard part. */\n    static void checkLeap", "@Tag(\"calendar\")");
        assertThat(project.sources()).hasSize(4);
        assertThat(project.verdicts()).containsExactly("passed: centuries", "passed: another");
        assertThat(project.verdicts("another"::equals)).as("one test alone").containsExactly("passed: another");
    }

    @Test
    void whatHasNoFaithfulFormIsRefusedByCellAndReason() throws IOException {
        folder.write("secret.txt", "");
        folder.notebook(
                "in/a.ipynb",
                "TEST_CASE(\"waits\") { CHECK(missing() == 1); }",
                "int broken = \"text\";",
                "TEST_CASE(\"exits\") { System.exit(1); }",
                "int f() { return 1; }\nint kept = f();\nTEST_CASE(\"stale\", \"[!once]\") { CHECK(kept == 1); }",
                "int f() { return 2; }",
                "\nvar outside = Path.of(\"../secret.txt\");",
                "int waits() { return gone(); }");
        folder.notebook(
                "in/b.ipynb",
                "int rate() { return 1; }\nclass Bank { int pay() { return rate(); } }\nvar bank = new Bank();",
                "TEST_CASE(\"old\") { CHECK(bank.pay() == 1); }",
                "CHECK(bank.pay() == 2);",
                "%scope\nint rate() { return 2; }\nTEST_CASE(\"new\") { CHECK(bank.pay() == 2); }");
        folder.write("in/c.ipynb", "{");

        Folder.Result result = export("@/in", "--to", "@/out");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err())
                .contains(
                        "a.ipynb, cell 1, line 1: the test \"waits\" cannot compile yet: it needs method missing()",
                        "a.ipynb, cell 2, line 1: the cell does not compile",
                        "a.ipynb, cell 3, line 1: the test \"exits\" ends its JVM",
                        "a.ipynb, cell 4, line 3: the test \"stale\" has no verdict",
                        "a.ipynb, cell 6, line 2: ../secret.txt is outside the notebook's folder",
                        "a.ipynb, cell 7, line 1: method waits() does not compile, as it needs method gone()",
                        "b.ipynb, cell 2, line 1: this test needs Bank to call an older rate",
                        "b.ipynb, cell 3, line 1: this failing statement needs Bank to call an older rate",
                        "c.ipynb",
                        "Nothing was exported.");
        assertThat(project.path()).doesNotExist();
    }

    @Test
    void theNotebooksOwnNamesAndALongTestSurvive() throws Exception {
        folder.notebook(
                "a.ipynb",
                "class Object { int kilos = 35; }\nclass Exception {}\nclass System {}\nenum Litmus { RED }\nint litmus = 1;",
                "class Log { static AtomicInteger lines = new AtomicInteger(); static void INFO(String text) { lines.incrementAndGet(); } static void go() { INFO(\"x\"); } }",
                "switch (litmus) { case 1 -> 1; default -> 2; } + 10",
                "EXO_TEST(own, { Log.go(); return Log.lines.get() + new Object().kilos == 36; });",
                "TEST_CASE(\"long\") { int n = 0; " + "CHECK(Math.abs(n++) < 1000);\n".repeat(1001)
                        + "SUCCEED(\"\" + Litmus.RED); }");

        Folder.Result result = export("@/a.ipynb", "--to", "@/out");

        assertThat(result.err()).isEmpty();
        assertThat(project.verdicts()).containsExactly("passed: own", "failed: long");
    }

    @Test
    void aMethodThatWouldHideACheckFromATestIsRefused() throws Exception {
        folder.notebook("a.ipynb", "void CHECK(boolean ignored) {}", "TEST_CASE(\"t\") { CHECK(false); }");

        assertThat(export("@/a.ipynb", "--to", "@/out").err()).contains("the notebook's own CHECK would hide");
    }

    @Test
    void anEarlierResultBecomesAField() throws Exception {
        folder.write(
                "a.md",
                Stream.of(
                                "var queue = new ArrayDeque<>(List.of(1, 2, 3));",
                                "queue.remove()",
                                "queue.remove();\n$2 + 10",
                                "TEST_CASE(\"t\") { CHECK($3 == 11); CHECK(queue.size() == 1); }")
                        .map(cell -> "```java\n" + cell + "\n```\n")
                        .collect(Collectors.joining()));

        assertThat(export("@/a.md", "--to", "@/out").err()).isEmpty();
        assertThat(project.verdicts()).containsExactly("passed: t");
    }

    @Test
    void aDefinitionThatStillWaitsAtAResetIsRefused() throws Exception {
        folder.notebook("a.ipynb", "int waits() { return gone(); }", "%reset", "TEST_CASE(\"t\") { CHECK(true); }");

        assertThat(export("@/a.ipynb", "--to", "@/out").err()).contains("method waits() does not compile");
    }

    @Test
    void aCellThatThrowsFailsTheBuildAndTheTestsStillRun() throws Exception {
        folder.notebook("a.ipynb", "int n = 1;\nn = n / 0;\nn = 5;", "TEST_CASE(\"after\") { CHECK(n == 1); }");

        Folder.Result result = export("@/a.ipynb", "--to", "@/out");

        assertThat(result.out()).contains("cell 1, line 1: the cell fails");
        assertThat(project.verdicts()).containsExactly("passed: after", "error: a step");
    }

    @Test
    void whatRanOnOlderCodeKeepsItsVerdictAndItsTraces() throws Exception {
        folder.notebook(
                "a.ipynb",
                "int rate() { return 1; }\nclass Bank { int pay() { return rate(); } }",
                "TEST_CASE(\"old\") { CHECK(new Bank().pay() == 1); }",
                "CHECK(new Bank().pay() == 2);",
                "%scope\nTEST_CASE(\"sets\") { System.setProperty(\"exported.rate\", \"\" + rate()); }",
                "TEST_CASE(\"reads\") { CHECK(\"1\".equals(System.clearProperty(\"exported.rate\"))); }",
                "int rate() { return 2; }\nTEST_CASE(\"new\") { CHECK(new Bank().pay() == 2); }");

        Folder.Result result = export("@/a.ipynb", "--to", "@/out");

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(project.verdicts())
                .containsExactlyInAnyOrder(
                        "passed: old", "failed: reads", "passed: sets", "passed: new", "error: a step");
    }

    @Test
    void aJUnitClassRunsByItselfOnlyWhereJUnitSeesAllThatFails() throws Exception {
        folder.notebook("a.ipynb", """
                %%test
                %maven org.junit.jupiter:junit-jupiter-api:6.1.3
                import org.junit.jupiter.api.*;
                class PlainTest { @Test void plain() {} }
                class ThreadTest { @Test void fails() { new Thread(() -> Assertions.fail()).start(); } }
                class ChecksTest {
                    @Test void caught() { try { CHECK(1 == 2); } catch (Throwable e) {} }
                    @Test void skips() { SKIP("not today"); }
                }
                class OrderTest { static int n; @Test void b() { n++; } @Test void a() { Assertions.assertEquals(0, n); } }
                class TaggedTest { @Test @Tag("on-request") void fails() { Assertions.fail(); } }
                """);

        export("@/a.ipynb", "--to", "@/out");

        assertThat(project.verdicts())
                .containsExactly(
                        "failed: ThreadTest.fails",
                        "failed: ChecksTest.caught",
                        "skipped: ChecksTest.skips",
                        "passed: OrderTest.b",
                        "failed: OrderTest.a",
                        "failed: TaggedTest.fails");
        assertThat(project.read("src/test/java/a/ATest.java")).doesNotContain("on-request");
    }

    @Test
    void aLongCellAndALongFileFitInAClass() throws Exception {
        Path file = folder.path().resolve("long.txt");
        String text = "a \"line\" \\ \n".repeat(7_000) + "\uD83D\uDE00".repeat(20_000) + "\n";
        folder.notebook(
                "a.ipynb",
                "%%writefile \"" + file + "\"\n" + text,
                "var sums = new ArrayList<Long>();\n"
                        + ("sums.add(" + "sums.size() + ".repeat(20) + "1L);\n").repeat(500),
                "TEST_CASE(\"all ran\") { CHECK(sums.size() == 500); }");

        Folder.Result result = export("@/a.ipynb", "--to", "@/out");
        Files.delete(file);

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(project.verdicts()).containsExactly("passed: all ran");
        assertThat(Files.readString(file)).isEqualTo(text);
    }

    @Test
    void onlyWhatNeedsItLosesItsTidyForm() throws Exception {
        folder.notebook(
                "a.ipynb",
                "record Pet(String name) {}\nvar pets = List.of(new Pet(\"Rex\"));\nint[] ages = {3};",
                "var bytes = \"a\".getBytes(\"UTF-8\");",
                "int count() { return 0; }",
                "TEST_CASE(\"only reads\") { CHECK(pets.size() + ages[0] + bytes.length == 4 + count()); }",
                "int count() { return 1; }");

        export("@/a.ipynb", "--to", "@/out");

        assertThat(project.read("src/test/java/a/ATest.java"))
                .contains("List<Pet> pets = List.of(", "        bytes = \"a\"")
                .doesNotContain("rehearses", "Throwable");
        assertThat(project.verdicts()).containsExactly("passed: only reads");
    }

    @Test
    void effectsAreKnownByWhatANameMeansAndNotByItsSpelling() throws Exception {
        folder.notebook("a.ipynb", """
                record Timer(int now) {}
                var timer = new Timer(3);
                var id = UUID.randomUUID();
                var started = new Date();
                Locale.setDefault(Locale.getDefault());
                var half = String.format("%.1f", 0.5);
                int marks[] = {1}, total = 2;
                TEST_CASE("reads") { CHECK(timer.now() == marks[0] + total); }
                """);

        Folder.Result result = export("@/a.ipynb", "--to", "@/out");

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(project.read("src/test/java/a/ATest.java"))
                .contains("Timer timer = new Timer(3);", "int[] marks = {1};", "int total = 2;")
                .contains("UUID id;", "Date started;", "String half;");
        assertThat(project.verdicts()).containsExactly("passed: reads");
    }

    @Test
    void whatSupportsTheTestsIsTheirsAndAShownValueIsNoStep() throws Exception {
        folder.notebook(
                "a.ipynb",
                """
                final int LIMIT = 9;
                class Cart {
                    List<Integer> prices = new ArrayList<>();
                    int total() { int sum = 0; for (int price : prices) sum += price; return Math.min(sum, LIMIT); }
                    int take() { return prices.remove(0); }
                }
                abstract class Base { Cart mine = new Cart(); }
                class Stocked extends Base { Stocked() { mine.prices.add(1); } }
                class FakeTill { int paid; }
                Cart cartOf(Integer... prices) { var made = new Cart(); made.prices.addAll(List.of(prices)); return made; }
                int twice(int n) { return 2 * n; }
                var cart = cartOf(2, 3);""",
                "cart.total()",
                "twice(21) + 1",
                "System.out.println(cart.prices);\ndisplay(twice(7));",
                "cart.take()",
                "TEST_CASE(\"taken\") { CHECK(twice(cart.total()) == 6 + new FakeTill().paid); }",
                "TEST_CASE_METHOD(Stocked, \"stocked\") { CHECK(mine.total() == 1); }",
                "cart.take() + 100");

        assertThat(export("@/a.ipynb", "--to", "@/out").err()).isEmpty();

        assertThat(project.sources())
                .filteredOn(path -> path.startsWith("src/main"))
                .containsExactly("src/main/java/a/A.java", "src/main/java/a/Cart.java");
        assertThat(project.read("src/main/java/a/A.java"))
                .contains("LIMIT", "twice")
                .doesNotContain("cart");
        assertThat(project.read("src/test/java/a/ATest.java"))
                .contains("cart.take();")
                .doesNotContain("cell2", "cell3", "cell4", "100");
        assertThat(project.verdicts()).containsExactly("passed: taken", "passed: stocked");
    }

    @Test
    void checksForExceptionsCompileWithoutThePlugin() throws Exception {
        folder.notebook("a.ipynb", """
                class E extends Exception {}
                int boom() throws E { throw new E(); }
                void refuses(String text) { REQUIRE_THROWS_AS(Integer.parseInt(text), NumberFormatException); }
                TEST_CASE("throws") {
                    refuses("x");
                    CHECK_THROWS_AS(boom(), E);
                    int[] two = {1, 2};
                    for (int i = 2; i < 4; i++) CHECK_THROWS_AS(two[i], ArrayIndexOutOfBoundsException.class);
                    int n = 0;
                    CHECK_NOTHROW(n = 5);
                    CHECK_THROWS_MATCHES(n++ / 0, ArithmeticException, withMessageContaining("zero"));
                    CHECK_THROWS_AS({ throw new IOException(); }, IOException);
                    CHECK(n == 6);
                }
                TEST_CASE("does not") { int n = 0; n++; CHECK_THROWS_AS(1 / n, ArithmeticException); }
                """);

        assertThat(export("@/a.ipynb", "--to", "@/out").err()).isEmpty();

        assertThat(project.verdicts()).containsExactly("passed: throws", "failed: does not");
        assertThat(project.verdicts(name -> true, "-nowarn")).containsExactly("passed: throws", "failed: does not");
    }

    @Test
    void aLibraryThatTheNotebookHasForItsTestsStaysSo() throws IOException {
        folder.notebook(
                "a.ipynb",
                """
                %%loadFromPOM
                <dependency><groupId>org.commonmark</groupId><artifactId>commonmark</artifactId><version>0.33.0</version><scope>test</scope></dependency>
                """,
                "Object parser() { return org.commonmark.parser.Parser.builder().build(); }",
                "%%test\n%maven io.github.java-diff-utils:java-diff-utils:4.18\nTEST_CASE(\"made\") { CHECK(parser() != null); }");

        assertThat(export("@/a.ipynb", "--to", "@/out").err()).isEmpty();

        assertThat(project.read("pom.xml").replaceAll("\\s", ""))
                .contains("0.33.0</version><scope>test</scope>", "4.18</version><scope>test</scope>");
        assertThat(project.sources()).containsExactly("src/test/java/a/ATest.java");
    }

    @Test
    void aMagicRunsAfterTheTestAboveItInItsCell() throws Exception {
        Path file = folder.path().resolve("made.txt");
        folder.notebook(
                "a.ipynb",
                "TEST_CASE(\"not yet\") { CHECK(!Files.exists(Path.of(\"" + file + "\"))); }\n!touch '" + file + "'");

        export("@/a.ipynb", "--to", "@/out");
        Files.delete(file);

        assertThat(project.verdicts()).containsExactly("passed: not yet");
    }

    @Test
    void onlyAnUntouchedExportIsOverwritten() throws IOException {
        folder.write("one/a.tspec", "$ cat data.txt\nhello\n");
        folder.write("one/data.txt", "hello\n");
        folder.write("one/unnamed.txt", "");
        folder.write("two/b.tspec", "$ true\n");
        folder.write("mine/notes.txt", "mine");

        assertThat(export("@/one", "--to", "@/mine").err()).contains("holds notes.txt, which no export wrote");
        assertThat(export("@/one", "--to", "@/mine/notes.txt").err()).contains("is a file");
        assertThat(folder.path().resolve("mine").toFile().list()).containsExactly("notes.txt");

        assertThat(export("@/one", "--to", "@/out").status()).isZero();
        assertThat(project.path().resolve("src/test/data").toFile().list()).containsExactly("data.txt");
        assertThat(project.read("src/test/resources/a/line1.tspec")).isEqualTo("$ cat data.txt\nhello\n");
        folder.write("out/target/built.txt", "");
        assertThat(export("@/two", "--to", "@/out").status()).isZero();
        assertThat(project.sources()).containsExactly("src/test/java/b/BTest.java");

        folder.write("out/pom.xml", "edited");
        assertThat(export("@/one", "--to", "@/out").err()).contains("holds pom.xml, which has changed");
        assertThat(project.read("pom.xml")).isEqualTo("edited");
    }

    @Test
    void librariesBecomeDependenciesOrAreCarried() throws IOException {
        folder.write(
                "src/demo/Hello.java", "package demo; public class Hello { public static int one() { return 1; } }");
        folder.notebook(
                "a.ipynb",
                "%maven org.commonmark:commonmark:0.33.0 org.assertj:assertj-core:3.27.7",
                "%load src/demo/Hello.java",
                "Object parser() { return org.commonmark.parser.Parser.builder().build(); }",
                "TEST_CASE(\"loaded\") { CHECK(demo.Hello.one() == 1); }");

        Folder.Result result = export("@/a.ipynb", "--to", "@/out");

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(project.read("pom.xml").replaceAll("\\s", ""))
                .contains(
                        "<artifactId>commonmark</artifactId><version>0.33.0</version></dependency>",
                        "<artifactId>assertj-core</artifactId><version>3.27.7</version><scope>test</scope>");
        assertThat(project.read("src/main/java/demo/Hello.java")).isEqualTo(folder.read("src/demo/Hello.java"));
        assertThat(project.path().resolve("lib").toFile().list()).containsExactly("litmus-runtime.jar");
    }

    @Test
    void codeThatNeedsAnAnnotationProcessorIsExportedAsItWasWritten() throws IOException {
        folder.notebook(
                "a.ipynb",
                "%maven org.projectlombok:lombok:1.18.42 // for getters",
                "@lombok.Getter class Lamp { int watts = 60; }",
                "TEST_CASE(\"lit\") { CHECK(new Lamp().getWatts() == 60); }");

        Folder.Result result = export("@/a.ipynb", "--to", "@/out");

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(project.read("src/main/java/a/Lamp.java"))
                .contains("@lombok.Getter")
                .doesNotContain("getWatts");
        assertThat(project.read("pom.xml")).contains("<artifactId>lombok</artifactId>", "<maven.compiler.proc>full<");
    }

    @Test
    void aMisusedOptionIsNamedBeforeAnythingRuns() throws IOException {
        folder.notebook("a.ipynb", "Files.writeString(Path.of(\"ran\"), \"\");");

        assertThat(export("@/a.ipynb", "--to", "@/out", "--package", "my-app").err())
                .contains("cannot name a package");
        assertThat(export("@/a.ipynb", "--to", "@/out", "--include", "@/none").err())
                .contains("no such file");
        assertThat(export("@/a.ipynb", "--to", "@/out", "--ci", "jenkins").err())
                .containsIgnoringCase("gitlab");
        assertThat(Files.exists(folder.path().resolve("ran"))).isFalse();
    }
}
