package litmus.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CoverageCommandTest {
    private static final String SIGN = """
            int sign(int n) {
                if (n > 0) return 1;
                return n < 0 ? -1 : 0;
            }""";

    private Folder folder;

    @BeforeEach
    void makeFolder(@TempDir Path path) {
        folder = new Folder(path);
    }

    private static String figures(Folder.Result run) throws IOException {
        return run.json().get("coverage").toString().replace("\"", "");
    }

    @Test
    void eachTestRunsOnceAndEveryFormatHasTheSameFigures() throws Exception {
        folder.notebook(
                "a.ipynb",
                SIGN,
                "sign(-1);",
                """
                TEST_CASE("up") {
                    Files.writeString(Path.of("runs"), "x", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
                    CHECK(sign(2) == 1);
                }""",
                "%scope",
                "int sign(int n) { return n; }\nTEST_CASE(\"same\") { CHECK(sign(2) == 2); }");

        Folder.Result run = folder.test(
                "--coverage",
                "@/a.ipynb",
                "--coverage=@/out/lcov.info",
                "--coverage=@/out/c.xml",
                "--coverage=@/out/c.html",
                "--min-coverage",
                "66.7");

        assertThat(folder.read("runs")).isEqualTo("x");
        assertThat(run.out())
                .contains(
                        "2 passed, 0 failed",
                        "Coverage: 2 of 3 lines (66%), 1 of 4 branches (25%)",
                        "a.ipynb, cell 1: missed line 3; partly covered line 2");
        assertThat(run.err()).contains("the tests run 2 of 3 lines (66%), and --min-coverage asks for 66.7%.");
        assertThat(run.status()).isEqualTo(1);

        List<String> file = folder.read("a.ipynb").lines().toList();
        int missed = 1
                + IntStream.range(0, file.size())
                        .filter(at -> file.get(at).contains("n < 0"))
                        .findFirst()
                        .orElseThrow();
        List<String> lcov = folder.read("out/lcov.info").lines().toList();
        assertThat(lcov)
                .contains(
                        "DA:" + (missed - 1) + ",1",
                        "DA:" + missed + ",0",
                        "BRDA:" + missed + ",0,1,-",
                        "LF:3",
                        "LH:2",
                        "BRF:4",
                        "BRH:1",
                        "FNF:2",
                        "end_of_record");
        assertThat(Path.of(lcov.get(1).substring("SF:".length())))
                .hasSameTextualContentAs(folder.path().resolve("a.ipynb"));
        var xml = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(folder.path().resolve("out/c.xml").toFile());
        assertThat(XPathFactory.newDefaultInstance()
                        .newXPath()
                        .evaluate(
                                "concat(/coverage/@lines-covered, '/', /coverage/@lines-valid, ' ', //line[@number="
                                        + (missed - 1) + "]/@condition-coverage)",
                                xml))
                .isEqualTo("2/3 50% (1/2)");
        assertThat(folder.read("out/c.html")).contains("n &lt; 0", "2 of 3 lines", ">up<");
    }

    @Test
    void filesAndForksAddUpByBranchAndFiltersChoose() throws Exception {
        folder.write("lib/sign.jsh", SIGN);
        folder.write("up.md", "```java\n%load lib/sign.jsh\nTEST_CASE(\"up\") { CHECK(sign(2) == 1); }\n```\n");
        folder.notebook(
                "rest.ipynb",
                "%load lib/sign.jsh",
                "TEST_CASE(\"down\") { CHECK(sign(-2) == -1); }\nTEST_CASE(\"zero\") { CHECK(sign(0) == 0); }");

        Folder.Result all =
                folder.test("@/up.md", "@/rest.ipynb", "--fork", "-j", "2", "--min-coverage", "100", "-r", "json");
        assertThat(figures(all)).isEqualTo("{lines:{covered:2,missed:0},branches:{covered:4,missed:0}}");
        assertThat(all.status()).isZero();
        assertThat(figures(folder.test("@/rest.ipynb", "--coverage", "-r", "json", "--", "zero")))
                .isEqualTo("{lines:{covered:2,missed:0},branches:{covered:2,missed:2}}");
    }

    @Test
    void mistakesAreFoundBeforeTheRun() throws IOException {
        folder.write("a.tspec", ":test adds\n$ true\n");
        assertThat(folder.test("@", "--coverage=@/a.ipynb"))
                .matches(run ->
                        run.status() == 2 && run.out().isEmpty() && run.err().contains(".lcov"));
        assertThat(folder.test("@", "--min-coverage", "101"))
                .matches(run -> run.status() == 2 && run.err().contains("0 to 100"));
        assertThat(folder.test("@", "--min-coverage", "1"))
                .matches(run -> run.status() == 1 && run.err().contains("no code to count"));
        assertThat(folder.test("@", "-r", "json").json().has("coverage")).isFalse();
    }
}
