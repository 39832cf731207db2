package litmus.internal.teaching;

import static litmus.internal.teaching.FeedbackPages.feedback;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import litmus.internal.command.Folder;
import litmus.internal.notebook.Ipynb;
import litmus.internal.workerclient.CoverageAgent;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.util.ClearSystemProperty;
import picocli.CommandLine;

/** One class is graded once. A session is slow, so each student makes as many mistakes as can be told apart. */
@ClearSystemProperty(key = CoverageAgent.PROPERTY)
class FairGradingTest {
    private static final String GIVEN = """
            interface Sized { int size(); }
            record Item(String name) {}
            class Base { Base(int number, String text) {} }""";
    private static final String STOCK = "List<Item> stock = new ArrayList<>();\nstock.add(new Item(\"a\"));";
    private static final String BAG = """
            class Bag implements Sized {
                static final int LIMIT = 10;
                static class Node {
                    String show() { return "node"; }
                }
                public int size() { return 0; }
                int limit() { return LIMIT; }
                Object pop() { throw new IllegalStateException(); }
                boolean isEmpty() { return true; }
            }""";
    private static final String TICKET = """
            class Ticket extends Base {
                static int next = 1;
                final int number;
                Ticket() { super(1, ""); number = next++; }
            }""";
    private static final String COUNT = "int count() { return stock.size(); }";
    private static final String READ = "int read() { return new Scanner(System.in).nextInt(); }";
    private static final String TESTS = """
            %%test
            var first = new Ticket();
            TEST_CASE("ticket") { CHECK(first.number == 1); }
            TEST_CASE("size") { CHECK(new Bag().size() == 0); }
            TEST_CASE("limit") { CHECK(new Bag().limit() == 10); }
            TEST_CASE("node") { CHECK(new Bag.Node().show().equals("node")); }
            TEST_CASE("throws") { CHECK_THROWS_AS(new Bag().pop(), Throwable.class); }
            var tried = new Bag();
            tried.limit();
            TEST_CASE("setUp") { CHECK(tried != null); }
            TEST_CASE("empty") { CHECK(new Bag().isEmpty()); }
            TEST_CASE("read") { WITH_INPUT("3\\n") { CHECK(read() == 3); } }
            """;

    @TempDir
    static Path path;

    private static Folder folder;
    private static String printed;

    private static void notebook(String name, String... cells) throws IOException {
        folder.write(
                name, Ipynb.print(Ipynb.of(Stream.of(cells).map(Ipynb::codeCell).toList())));
    }

    @BeforeAll
    static void gradeTheClass() throws IOException {
        folder = new Folder(path);
        notebook(
                "master.ipynb",
                GIVEN,
                STOCK,
                String.join("\n", "// BEGIN SOLUTION", BAG, TICKET, COUNT, READ, "// END SOLUTION"),
                TESTS + "// BEGIN HIDDEN TESTS\nTEST_CASE(\"count\") { CHECK(count() == 1); }\n// END HIDDEN TESTS");
        notebook(
                "class/errors.ipynb",
                GIVEN,
                STOCK,
                BAG.replace("= 10", "= \"10\"")
                                .replace("public int size", "public int sise")
                                .replace("return \"node\";", "Strng text;")
                                .replace("new IllegalStateException", "new Exception")
                        + "\n" + TICKET.replace("1, \"\"", "1") + "\n" + COUNT.replace("();", "()") + "\n" + READ);
        notebook(
                "class/untidy.ipynb",
                STOCK,
                "Scanner in = new Scanner(System.in);\nint read() { return in.nextInt(); }\nread();\n" + BAG,
                GIVEN,
                TESTS + TICKET + COUNT,
                "int count() { throw NOT_WRITTEN_YET(); }",
                // Timings do not run, or these would be listed as failed.
                "%timeit 1 / Math.abs(0)",
                "%%timeit\nthrow new Error();");
        folder.write("class/files/Bag.java", "package a;\npublic " + BAG.replace("true; }", "true; }}"));
        folder.write(
                "class/files/Main.java",
                "package a;\nclass Main {\nprivate static " + COUNT.replace("stock", "stok") + "\n" + READ + "\nstatic "
                        + TICKET + "\nstatic Main.Ticket none;\n}");
        printed = folder.execute(
                        new CommandLine(new GradeCommand()),
                        new StringWriter(),
                        "@/master.ipynb",
                        "@/class",
                        "--out",
                        "@/out",
                        "--no-sandbox",
                        "-j2")
                .out();
    }

    private static List<String> redTests(String student) throws IOException {
        List<String> rows = folder.read("out/grades.csv").lines().toList();
        String[] names = rows.get(0).split(",", -1);
        String[] marks = rows.stream()
                .filter(row -> row.contains(student))
                .findFirst()
                .orElseThrow()
                .split(",", -1);
        return IntStream.range(3, names.length)
                .filter(at -> marks[at].equals("0"))
                .mapToObj(at -> names[at])
                .toList();
    }

    @Test
    void eachCompileErrorCostsTheTestsThatReachItAndIsShownUnderThem() throws IOException {
        assertThat(redTests("errors"))
                .as(printed)
                .containsExactly("ticket", "size", "limit", "node", "throws", "setUp", "count");
        assertThat(feedback(folder, "errors"))
                .contains(
                        "ticket [1 point] cell 3, line 14 CompileError: constructor Base",
                        "size [1 point] cell 3, line 1 CompileError: Bag is not abstract",
                        "limit [1 point] cell 3, line 2 CompileError: incompatible types",
                        "node [1 point] cell 3, line 4 CompileError: cannot find symbol: class Strng",
                        "throws [1 point] cell 3, line 8 CompileError: unreported exception",
                        "setUp [1 point] cell 3, line 2 CompileError: incompatible types",
                        "count [1 point][hidden] It reaches code that does not compile.")
                .doesNotContain("needs", "not written yet", "NOT_WRITTEN_YET");
    }

    @Test
    void whatWasGreenInAnUntidySessionEarnsItsMarks() throws IOException {
        assertThat(redTests("untidy")).isEmpty();
        assertThat(feedback(folder, "untidy"))
                .contains("run in another order", "left out: cell 2, line 3; cell 5, line 1.");
    }

    @Test
    void filesMayKeepInAClassWhatTheMasterHasAtTheTopLevel() throws IOException {
        assertThat(redTests("files")).containsExactly("empty", "count");
        assertThat(feedback(folder, "files"))
                .contains(
                        "empty [1 point] Bag.java, line 10 CompileError",
                        "count [1 point][hidden] Main.java, line 3 CompileError: cannot find symbol: variable stok");
    }
}
