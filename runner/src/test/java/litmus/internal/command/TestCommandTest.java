package litmus.internal.command;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import litmus.command.TestCommand;
import litmus.report.FileResults;
import litmus.report.Reporter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The options that do not depend on the kind of file, tried on {@code .tspec} files, which start no JVM. */
class TestCommandTest {
    private Folder folder;

    @BeforeEach
    void writeFiles(@TempDir Path path) throws IOException {
        folder = new Folder(path);
        folder.write("b é/one.tspec", ":test sorts\n$ true\n:test finds\n$ test -e mended\n");
        folder.write("a.tspec", ":test adds\n$ true\n");
    }

    @Test
    void searchesInOrderAndLeavesOutWhatIsNotASuite() throws IOException {
        for (String name : List.of(
                ".hidden/x.tspec", "target/x.tspec", "b é/node_modules/x.tspec", "drafts/x.tspec", "b é/old.tspec")) {
            folder.write(name, ":test unwanted\n$ false\n");
        }
        folder.write("README.md", "```java\nSystem.exit(1);\n```\n");
        folder.write("Main.java", "class Main { void run() { TEST_CASE(\"only when named\", () -> {}); } }");
        folder.write("python.ipynb", "{\"cells\": [], \"metadata\": {\"kernelspec\": {\"name\": \"python3\"}}}");
        Folder.Result result = folder.test("@", "@/a.tspec", "--exclude", "drafts/", "--exclude", "**/old.*");
        assertThat(result.rows()).containsExactly("PASS adds", "PASS sorts", "FAIL finds");
        assertThat(result.out()).endsWith("\n2 passed, 1 failed\n").doesNotContain("\033");
        assertThat(result.status()).isEqualTo(1);
    }

    @Test
    void pathsAloneGiveWhatTheParserGives() {
        for (String name : List.of("", "a.tspec", "missing.md")) {
            String path = folder.path().resolve(name).toString();
            StringWriter parsed = new StringWriter();
            StringWriter direct = new StringWriter();
            int status = new TestCommand()
                    .commandLine()
                    .setOut(new PrintWriter(parsed))
                    .setErr(new PrintWriter(parsed))
                    .execute(path);

            assertThat(new TestSubcommand().executeOn(List.of(path), new PrintWriter(direct), new PrintWriter(direct)))
                    .isEqualTo(status);
            assertThat(direct.toString()).isNotEmpty().isEqualTo(parsed.toString());
        }
    }

    @Test
    void durationsListTheSlowestTestsAndLeaveADocumentAlone() throws IOException {
        Folder.Result json = folder.test("@", "--durations", "0", "-r", "json");
        List<String> times = json.json()
                .get("tests")
                .valueStream()
                .map(test -> test.get("seconds").decimalValue().setScale(3))
                .sorted(Comparator.reverseOrder())
                .map(seconds -> seconds + " s")
                .toList();
        assertThat(json.err()).startsWith("litmus: The 3 slowest tests:\n").contains(" s  sorts (@/b é/one.tspec)\n");
        assertThat(json.err().lines().skip(1).map(line -> line.strip().split("  ", 2)[0]))
                .containsExactlyElementsOf(times);

        Folder.Result console = folder.test("@", "--durations", "2", "--summary");
        assertThat(console.out()).matches("The 2 slowest tests:\n(.+ s  .+\n){2}\n2 passed, 1 failed\n");
        assertThat(console.err()).isEmpty();
        assertThat(folder.test("@", "--durations", "-1").err()).contains("--durations needs a number");
    }

    @Test
    void wordsAfterTwoDashesAreFilters() {
        Folder.Result result = folder.test("@", "-k", "*s", "--", "~f*", "~adds");
        assertThat(result.rows()).containsExactly("PASS sorts");
        assertThat(result.status()).isZero();
    }

    @Test
    void noTestsIsAnErrorUnlessAllowed() {
        assertThat(folder.test("@", "-k", "nothing").status()).isEqualTo(2);
        assertThat(folder.test("@", "-k", "nothing", "--allow-empty").status()).isZero();
        assertThat(folder.test("@", "--shard", "3/3").status()).isZero();
        assertThat(folder.test("@", "--shard", "3/3", "--exclude", "*.tspec").status())
                .isEqualTo(2);
    }

    @Test
    void shardsAndJobsCoverEachFileOnce() {
        List<String> sharded =
                new ArrayList<>(folder.test("@", "--shard", "1/2").rows());
        sharded.addAll(folder.test("@", "--shard", "2/2").rows());
        assertThat(sharded).hasSize(3).isEqualTo(folder.test("@", "-j", "2").rows());
    }

    @Test
    void showsOnlyWhatIsAskedFor() {
        assertThat(folder.test("@", "-s").out()).isEqualTo("2 passed, 1 failed\n");
        assertThat(folder.test("@", "-f").rows()).containsExactly("FAIL finds");
        assertThat(folder.test("@", "-p").rows()).containsExactly("PASS adds", "PASS sorts");
        assertThat(folder.test("@", "-s", "--colour-mode", "ansi").out()).startsWith("\033[1;31m");
    }

    @Test
    void printsASeedThatReplays() throws IOException {
        folder.write(
                "a.tspec",
                IntStream.range(0, 8)
                        .mapToObj(index -> ":test t" + index + "\n$ true\n")
                        .collect(joining()));
        Folder.Result first = folder.test("@/a.tspec", "--sort", "random");
        String option = first.out().lines().findFirst().orElseThrow().replace("litmus: ", "");
        assertThat(folder.test("@/a.tspec", option).out()).isEqualTo(first.out());
        assertThat(folder.test("@/a.tspec", "--sort=random:7", "--tap").out())
                .startsWith("TAP version 13\n1..8\n# sort=random:7\n");
    }

    @Test
    void repeatsUntilAFailure() throws IOException {
        folder.write("a.tspec", "$ echo >> runs; test $(wc -l < runs) -lt $LIMIT\n");
        Folder.Result result = folder.test("@/a.tspec", "--repeat", "9", "--env", "LIMIT=3");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("run 3 of 9");
        assertThat(folder.read("runs")).hasSize(3);
    }

    @Test
    void writesSeveralReportsAndRerunsWhatFailed() throws IOException {
        Folder.Result first = folder.test(
                "@", "-r", "json", "-o", "@/out/r.json", "--junit", "@/out/r.xml", "-r", "tap::out=@/out/r.tap");
        assertThat(first.out()).endsWith("2 passed, 1 failed\n");
        assertThat(folder.read("out/r.xml")).contains("<testcase name=\"finds\"");
        assertThat(folder.read("out/r.tap")).contains("not ok 3 - finds");
        folder.write("b é/mended", "");
        assertThat(folder.test("--rerun-failed", "@/out/r.json", "-r", "json::out=@/out/r.json")
                        .rows())
                .containsExactly("PASS finds");
        assertThat(folder.test("--rerun-failed", "@/out/r.json").status()).isZero();
    }

    @Test
    void anUnreadableFileStopsNoOtherAndLeavesNoGreenReport() throws IOException {
        folder.write("0.ipynb", "{\n\"cells\": [");
        Folder.Result result = folder.test("@", "-r", "json", "-k", "adds");
        assertThat(result.verdicts()).containsExactly("error: reading the file", "passed: adds");
        assertThat(result.err()).isEqualTo("litmus: @/0.ipynb, line 2: not valid JSON: the file ends too soon.\n");
        assertThat(result.status()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @/missing.md                 | @/missing.md: no such file or folder.
            @ -k [a                      | Malformed filter "[a"
            @ --regex (                  | Malformed regular expression
            @ --exclude [                | Malformed glob
            @ --sort fast                | Unknown order
            @ --shard 0/2                | Malformed shard
            @ --repeat 0                 | --repeat needs
            @ -j 0                       | --jobs needs
            @ --timeout soon             | not a number of seconds
            @ --mask x                   | Add --outputs
            @ -r yaml                    | The reporters are console, github
            @ -r tap::x=1                | has no option "x"
            @ -r console::verbosity=loud | quiet normal high full
            @ -r json --tap              | one place
            @ -o @                       | is a folder
            @ --junit @/a.tspec          | would overwrite
            --rerun-failed @/a.tspec     | not valid JSON
            """)
    void misuseIsNamedBeforeAnythingRuns(String args, String message) {
        Folder.Result result = folder.test(args.split(" "));
        assertThat(result.err()).contains(message);
        assertThat(result.out()).isEmpty();
        assertThat(result.status()).isEqualTo(2);
    }

    @Test
    void aMainOfOnesOwnAddsAReporterAndConfigures() throws IOException {
        folder.write("a.tspec", "$ echo $WHO\nme\n");
        TestCommand command = new TestCommand()
                .withReporter(
                        "console",
                        (files, out) -> out.append(
                                files.get(0).results().get(0).status().word()))
                .withSession(session -> session.environment(Map.of("WHO", "me")));
        assertThat(folder.execute(command.commandLine(), new StringWriter(), "@/a.tspec"))
                .isEqualTo(new Folder.Result(0, "passed", ""));
    }

    public static final class CountReporter implements Reporter {
        @Override
        public void report(List<FileResults> files, Appendable out) throws IOException {
            out.append(files.size() + " files");
        }
    }

    @Test
    void findsAReporterOnTheClassPath() throws IOException {
        folder.write("lib/META-INF/services/litmus.report.Reporter", CountReporter.class.getName());
        assertThat(folder.test("@", "--class-path", "@/lib", "-r", "count").out())
                .isEqualTo("2 files");
        assertThat(folder.test("@", "--class-path", "@/lib", "--list-reporters").out())
                .startsWith("console\n")
                .endsWith("count\n");
    }

    @Test
    void watchingRunsAgainAfterAChange() throws Exception {
        StringWriter out = new StringWriter();
        Thread watcher = new Thread(() -> folder.execute(new TestCommand().commandLine(), out, "@", "--watch", "-s"));
        watcher.start();
        try {
            await(out, "2 passed, 1 failed");
            folder.write("more/new.tspec", "$ true\n");
            await(out, "3 passed, 1 failed");
        } finally {
            watcher.interrupt();
            watcher.join();
        }
    }

    @Test
    void watchingAProjectRunsOnlyWhatASaveAffects() throws Exception {
        folder.write(
                "shop/src/shop/Tax.java", "package shop; public class Tax { public static int rate() { return 1; } }");
        folder.write("shop/notes.md", """
```java
%project
Files.writeString(Path.of("runs.txt"), "x", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
TEST_CASE("rate") { CHECK(shop.Tax.rate() == 2); }
```
""");
        StringWriter out = new StringWriter();
        Thread watcher =
                new Thread(() -> folder.execute(new TestCommand().commandLine(), out, "@/shop/notes.md", "--watch"));
        watcher.start();
        try {
            await(out, "0 passed, 1 failed");
            folder.write(
                    "shop/src/shop/Tax.java",
                    "package shop; public class Tax { public static int rate() { return 2; } }");
            await(out, "1 passed, 0 failed");
            assertThat(folder.path().resolve("shop/runs.txt")).hasContent("x");
        } finally {
            watcher.interrupt();
            watcher.join();
        }
    }

    private static void await(StringWriter out, String text) throws InterruptedException {
        for (int tries = 0; tries < 1_200 && !out.toString().contains(text); tries++) {
            Thread.sleep(50);
        }
        assertThat(out.toString()).contains(text);
    }
}
