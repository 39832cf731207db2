package litmus.internal.jupyter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.bridge.NotebookTests;
import litmus.internal.cli.Litmus;
import litmus.internal.cli.Surefire;
import litmus.internal.notebook.Notebook;
import litmus.internal.notebook.NotebookCell;
import litmus.result.Status;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;

/** The kernel in real Jupyter, {@code litmus test}, the JUnit bridge and an exported project agree on every notebook. */
class ParityIT {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String FAILED_CELL = "(a cell fails)";
    private static final Pattern ROW =
            Pattern.compile("(?m)^(PASS|FAIL|ERROR|SKIP|WAIT|STALE) (.*?)(?: \\((?:fixed|broken)\\))?$");

    @TempDir
    private static Path root;

    /** For each notebook, the last status under each name. */
    private static final class Verdicts {
        final Map<String, Map<String, String>> byFile = new HashMap<>();

        void add(String file, String name, String status) {
            String key = name.matches("cell \\d+") ? FAILED_CELL : name.replaceFirst(" \\(\\d+\\)$", "");
            byFile.computeIfAbsent(file, unused -> new TreeMap<>()).put(key, status);
        }
    }

    private interface Way {
        Verdicts run(Path folder, List<String> files) throws Exception;
    }

    @TestFactory
    Stream<DynamicTest> everyWayGivesTheSameVerdicts() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        try {
            Future<Verdicts> exported = pool.submit(inOwnCopy("exported", ParityIT::exported));
            Future<Verdicts> kernel = pool.submit(inOwnCopy("kernel", ParityIT::kernel));
            Future<Verdicts> bridge = pool.submit(inOwnCopy("bridge", ParityIT::bridge));
            Future<Verdicts> forked = pool.submit(inOwnCopy(
                    "forked", (folder, files) -> headless(folder, List.of("--fork", "--parallel", "state.ipynb"))));
            Verdicts headless =
                    pool.submit(inOwnCopy("headless", ParityIT::headless)).get();
            Map<String, Verdicts> others = new TreeMap<>(
                    Map.of("the export", exported.get(), "the kernel", kernel.get(), "the bridge", bridge.get()));
            List<String> files = ParityNotebooks.copyTo(root.resolve("names"));
            assertThat(files).hasSizeGreaterThan(8);
            assertThat(forked.get().byFile.get("state.ipynb")).hasSize(8).isEqualTo(headless.byFile.get("state.ipynb"));
            return files.stream().map(file -> dynamicTest(file, () -> compare(file, headless, others)));
        } finally {
            pool.shutdown();
        }
    }

    private static void compare(String file, Verdicts headless, Map<String, Verdicts> others) {
        Map<String, String> expected = headless.byFile.get(file);
        assertThat(expected).as(file).containsValue("failed");
        others.forEach((way, verdicts) ->
                assertThat(verdicts.byFile.get(file)).as("%s in %s", file, way).isEqualTo(expected));
    }

    private static Callable<Verdicts> inOwnCopy(String name, Way way) {
        return () -> way.run(root.resolve(name), ParityNotebooks.copyTo(root.resolve(name)));
    }

    private static Verdicts headless(Path folder, List<String> files) throws IOException {
        Litmus.Result result = Litmus.in(folder).run(with(files, "test", "--reporter", "json"));
        Verdicts verdicts = new Verdicts();
        JSON.readTree(result.out())
                .path("tests")
                .forEach(test -> verdicts.add(
                        test.path("file").asText(),
                        test.path("name").asText(),
                        test.path("status").asText()));
        return verdicts;
    }

    private static Verdicts bridge(Path folder, List<String> files) throws Exception {
        Verdicts verdicts = new Verdicts();
        String[] paths =
                files.stream().map(file -> folder.resolve(file).toString()).toArray(String[]::new);
        for (DynamicContainer file : NotebookTests.run(paths)) {
            String name = folder.relativize(Path.of(file.getDisplayName())).toString();
            for (DynamicNode test : file.getChildren().toList()) {
                verdicts.add(name, test.getDisplayName(), statusOf((DynamicTest) test));
            }
        }
        return verdicts;
    }

    private static String statusOf(DynamicTest test) {
        try {
            test.getExecutable().execute();
            return "passed";
        } catch (Throwable thrown) {
            return thrown instanceof TestAbortedException
                    ? "skipped"
                    : thrown instanceof AssertionError ? "failed" : "error";
        }
    }

    private static Verdicts exported(Path folder, List<String> files) throws Exception {
        Litmus.Result result = Litmus.in(folder).run(with(files, "export", "--to", "../project"));
        assertThat(result.status()).as(result.err()).isZero();
        Map<String, String> byPackage = Pattern.compile("(?m)^(.*): package (\\w+), ")
                .matcher(result.out())
                .results()
                .collect(Collectors.toMap(line -> line.group(2), line -> line.group(1)));
        // Each notebook gets a JVM that lives for a second, too short for the full JIT to pay.
        Path pom = root.resolve("project/pom.xml");
        Files.writeString(
                pom, Files.readString(pom).replace("<argLine>", "<argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC "));
        Verdicts verdicts = new Verdicts();
        for (Surefire.Case test : Surefire.run(root.resolve("project"), System.getProperty("java.home"))
                .cases()) {
            String file = byPackage.get(test.className().replaceFirst("\\..*", ""));
            // Surefire names a JUnit method without a display name as "pops()".
            String name = test.name().matches("\\w+\\(\\)")
                    ? test.className().replaceFirst(".*\\.", "") + "."
                            + test.name().replace("()", "")
                    : test.name();
            verdicts.add(file, name.equals("executionError") ? FAILED_CELL : name, test.status());
        }
        return verdicts;
    }

    private static Verdicts kernel(Path folder, List<String> files) throws Exception {
        Path kernels = Files.createDirectories(root.resolve("jupyter/kernels/litmus"));
        List<String> argv = List.of(Litmus.COMMAND.toString(), "kernel", "{connection_file}");
        JSON.writeValue(
                kernels.resolve("kernel.json").toFile(),
                Map.of("argv", argv, "display_name", "Java", "language", "java"));
        Litmus.Result result = Litmus.in(folder)
                .env("JUPYTER_PATH", root.resolve("jupyter").toString())
                .exec(
                        JupyterIT.python(),
                        with(
                                files,
                                "-c",
                                "import nbclient.cli; nbclient.cli.main()",
                                "--allow-errors",
                                "--inplace",
                                "--kernel_name=litmus"));
        assertThat(result.status()).as(result.err()).isZero();
        Verdicts verdicts = new Verdicts();
        for (String file : files) {
            for (NotebookCell cell : Notebook.read(folder.resolve(file)).cells()) {
                cell.json().path("outputs").forEach(output -> read(output, cell, file, verdicts));
            }
        }
        return verdicts;
    }

    private static void read(JsonNode output, NotebookCell cell, String file, Verdicts verdicts) {
        if (output.has("ename") && !output.path("ename").asText().equals("TestsFailed") && !cell.mayFail()) {
            verdicts.add(file, FAILED_CELL, "error");
        }
        StringBuilder text = new StringBuilder();
        output.path("data").path("text/plain").forEach(line -> text.append(line.asText()));
        for (Matcher row = ROW.matcher(text); row.find(); ) {
            String label = row.group(1);
            Status status = Stream.of(Status.values())
                    .filter(each -> each.label().equals(label))
                    .findFirst()
                    .orElseThrow();
            verdicts.add(file, row.group(2), status.word());
        }
    }

    private static String[] with(List<String> files, String... first) {
        List<String> arguments = new ArrayList<>(List.of(first));
        arguments.addAll(files);
        return arguments.toArray(String[]::new);
    }
}
