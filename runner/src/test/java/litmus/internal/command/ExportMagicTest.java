package litmus.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import litmus.internal.session.Cell;
import litmus.internal.session.Document;
import litmus.internal.session.DocumentSession;
import litmus.internal.session.Session;
import litmus.internal.setup.Sessions;
import litmus.internal.workerclient.CoverageAgent;
import litmus.result.Status;
import litmus.session.CellError;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.util.ClearSystemProperty;

@ClearSystemProperty(key = CoverageAgent.PROPERTY)
class ExportMagicTest {
    private Session session;
    private Exported project;
    private int count;

    @BeforeEach
    void open(@TempDir Path folder) {
        session = Sessions.open(SessionOptions.builder().directory(folder), event -> {});
        project = new Exported(folder.resolve("out"));
    }

    @AfterEach
    void close() {
        session.close();
    }

    private Optional<CellError> run(String id, String text) {
        return session.evaluate(Cell.of(text, ++count).withId(id));
    }

    @Test
    void timedCodeGetsItsFilesAndNoSecretOptionIsWritten(@TempDir Path folder) throws Exception {
        session.close();
        session = Sessions.open(
                SessionOptions.builder()
                        .directory(folder)
                        .jvmOptions(List.of("-Ddb.password=hunter2", "-Ddb.user=ada")),
                event -> {});
        project = new Exported(folder.resolve("out"));
        Files.writeString(folder.resolve("words.txt"), "one");
        run("read", "%time String words = Files.readString(Path.of(\"words.txt\"));");

        assertThat(run("export", "%export out")).isEmpty();

        assertThat(project.read("src/test/data/words.txt")).isEqualTo("one");
        assertThat(project.read("pom.xml")).contains("-Ddb.user=ada").doesNotContain("hunter2");
    }

    @Test
    void theSessionIsExportedAsItStands() throws Exception {
        run("old", "int forgotten() { return 1; }\nTEST_CASE(\"before the reset\") { FAIL(); }");
        run("reset", "%reset");
        run("list", "var list = new ArrayList<String>();\nlist.add(\"first try\");");
        run("typo", "int n = ;");
        run("list", "var list = new ArrayList<String>();");
        run("add", "list.add(\"a\");");
        run("add", "list.add(\"a\");");
        run("deleted", "System.out.println(\"scratch\");\nTEST_CASE(\"deleted\") { FAIL(); }");
        session.forgetCells(List.of("deleted"));
        run("throws", "list.get(7);");
        run("test", "TEST_CASE(\"counts once\") { CHECK(list.size() == 1); }");

        assertThat(run("export", "%export out --ci gitlab")).isEmpty();

        assertThat(project.verdicts()).containsExactly("passed: counts once");
        assertThat(project.read("src/test/java/out/OutTest.java")).doesNotContain("first try", "scratch", "forgotten");
        assertThat(project.path().resolve(".gitlab-ci.yml")).exists();
        assertThat(run("export", "%export").orElseThrow().message()).contains("Name one folder");
    }

    @Test
    void cellsAreExportedInTheOrderThatTheyWereMovedTo() throws Exception {
        Map<String, String> cells = Map.of(
                "list",
                "var list = new ArrayList<String>();",
                "a",
                "list.add(\"a\");",
                "b",
                "list.add(\"b\");",
                "test",
                "TEST_CASE(\"b first\") { CHECK(list.equals(List.of(\"b\", \"a\"))); }",
                "export",
                "%export out");
        Stream.of("list", "a", "test", "b").forEach(id -> run(id, cells.get(id)));
        DocumentSession.of(session)
                .arrange(new Document(
                        Stream.of("list", "b", "a", "test", "export")
                                .map(id -> new Document.Entry(id, cells.get(id), false))
                                .toList(),
                        true));

        assertThat(run("export", "%export out")).isEmpty();

        assertThat(project.verdicts()).containsExactly("passed: b first");
    }

    @Test
    void randomEditsExportToTheSessionsVerdicts() throws Exception {
        int exported = 0;
        int rounds = Integer.getInteger("rounds", 3);
        for (int seed = 0; seed < rounds; seed++) {
            List<String> cellsRun = play(new Random(seed));
            Optional<CellError> refusal = run("export", "%export out");
            if (refusal.isPresent()) {
                assertThat(refusal.get().message())
                        .as("seed %d:%n%s", seed, String.join("\n", cellsRun))
                        .contains("to call an older")
                        .doesNotContain("compile");
                continue;
            }
            exported++;
            assertThat(project.verdicts())
                    .as("seed %d:%n%s", seed, String.join("\n", cellsRun))
                    .containsExactlyInAnyOrderElementsOf(session.results().stream()
                            .map(result -> result.status().word() + ": " + result.name())
                            .toList());
        }
        assertThat(exported).isGreaterThan(rounds / 2);
    }

    /** Each test looks at one bit of a number that depends on much, so a wrong version or order shows. */
    private List<String> play(Random random) {
        List<String> cellsRun = new ArrayList<>();
        run("reset", "%reset");
        run("start", """
                int f(int n) { return n; } int g(long n) { return f((int) n) + 1; }
                class A { static int made; int v = ++made; int get() { return v; } }
                class B { int get() { return g(2); } }
                int x = 1; var list = new ArrayList<Integer>(); A a = new A(); var alias = list;""");
        run("always", "TEST_CASE(\"always\") { SUCCEED(); }");
        for (int step = 0; step < 22; step++) {
            int n = random.nextInt(9) + 1;
            String value = IntStream.range(0, 2)
                    .mapToObj(term -> pick(
                            random,
                            "f(3)",
                            "g(4)",
                            "(int) x",
                            "list.size()",
                            "alias.size()",
                            "a.get()",
                            "new A().get()",
                            "A.made"))
                    .reduce((left, right) -> left + " * 3 + " + right)
                    .orElseThrow();
            String text = pick(
                    random,
                    "int f(int n) { return n * " + n + pick(random, "", " + (int) x") + "; }",
                    "int g(" + pick(random, "int", "long") + " n) { return f((int) n) + " + n + "; }",
                    "class A { static int made; int v = " + n + " + ++made; int get() { return "
                            + pick(random, "v", "v", "f(v)") + "; } }\nA a = new A();",
                    pick(random, "int", "long", "var") + " x = " + pick(random, "" + n, value) + ";",
                    pick(
                            random,
                            "x += " + n + ";",
                            "list.add(" + value + ");",
                            "a.v++;",
                            "var list = new ArrayList<Integer>();"),
                    "%scope",
                    "class B { int get() { return " + pick(random, "f(1)", "g(2)") + " + " + n + "; } }",
                    "TEST_CASE(\"t" + step + "\") { CHECK(new B().get() % 2 == 0); }",
                    "TEST_CASE(\"t" + step + "\") { CHECK((" + value + ") % 2 == 0); }",
                    "TEST_CASE(\"t" + step + "\") { CHECK((" + value + ") % 4 < 2); }",
                    "TEST_CASE(\"t" + step + "\") { alias.add(1); CHECK((" + value + ") % 3 == 0); }");
            String id = "cell" + (random.nextInt(5) == 0 ? random.nextInt(step + 1) : step)
                    + (text.startsWith("TEST") ? "t" : text.hashCode());
            cellsRun.add(id + ": " + text);
            run(id, text);
            dropTestsWithoutAVerdict(cellsRun);
        }
        return cellsRun;
    }

    private void dropTestsWithoutAVerdict(List<String> cellsRun) {
        session.results().stream()
                .filter(result -> result.status() == Status.STALE || result.status() == Status.WAITING)
                .forEach(result -> {
                    cellsRun.add("%drop " + result.name());
                    run("drop", "%drop " + result.name());
                });
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
