package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import litmus.internal.workerclient.CoverageAgent;
import litmus.result.Status;
import litmus.result.TestResult;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.util.ClearSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** After any edit of a notebook whose state is in libraries, the JVM and files, a verdict is stale or that of a new process. */
@ClearSystemProperty(key = CoverageAgent.PROPERTY)
class RandomHiddenStateTest {
    private static final int CELLS = 8;
    private static final int EDITS = 6;

    private static final String COUNTER = """
            public class Counter {
                public static int count() { return Store.n; }
                public static int next() { return ++Store.n; }
                public static void setCount(int n) { Store.n = n; }
                public static void save() throws Exception { new java.io.FileOutputStream("saved").close(); }
            }
            class Store { static int n; }""";

    private static final String LOGGER = "java.util.logging.Logger.getGlobal()";

    /** Statements, in which a {@code #} stands for a number, and the values that they can change. */
    private record State(List<String> changes, List<String> values) {}

    private static final State IN_JVM = new State(
            List.of(
                    "xs.add(#);",
                    "counting.Counter.next();",
                    "counting.Counter.setCount(#);",
                    "counting.Counter.save();",
                    "org.hamcrest.Limit.setLimit(#);",
                    "System.setProperty(\"k\", \"v\" + #);",
                    "Locale.setDefault(# % 2 == 0 ? Locale.GERMANY : Locale.US);",
                    LOGGER + ".setLevel(java.util.logging.Level.parse(\"\" + Math.abs(# % 1000)));",
                    "Files.writeString(Path.of(\"a.txt\"), \"x\" + #);"),
            List.of(
                    "xs",
                    "f()",
                    "counting.Counter.count()",
                    "org.hamcrest.Limit.limit()",
                    "System.getProperty(\"k\")",
                    "String.format(\"%.1f\", 1.0)",
                    LOGGER + ".getLevel()",
                    "Files.readString(Path.of(\"a.txt\"))"));

    /** A cell makes the first file, and a test the second. */
    private static final State IN_FILES = new State(
            List.of(
                    "xs.add(#);",
                    "Files.writeString(Path.of(\"a.txt\"), \"x\" + #);",
                    "Files.writeString(Path.of(\"a.txt\"), \"y\" + #, StandardOpenOption.APPEND);",
                    "Files.writeString(Path.of(\"b.txt\"), \"x\" + #);",
                    "try (var out = new FileWriter(\"b.txt\", true)) { out.write(\"y\" + #); }"),
            List.of("xs", "f()", "Files.readString(Path.of(\"a.txt\"))", "Files.readString(Path.of(\"b.txt\"))"));

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Integer.getInteger("litmus.seeds", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void verdictsEqualThoseOfANewProcess(long seed, @TempDir Path folder) throws IOException {
        Random random = new Random(seed * 7919);
        State state = seed % 2 == 0 ? IN_FILES : IN_JVM;
        Map<String, String> cells = new LinkedHashMap<>();
        cells.put("jars", "%jars " + jarsIn(folder));
        cells.put("f", "int f() { return 0; }");
        cells.put("top", "var xs = new ArrayList<Integer>(); Files.writeString(Path.of(\"a.txt\"), \"\");");
        cells.put("maker", "TEST_CASE(\"maker\") { Files.writeString(Path.of(\"b.txt\"), \"\"); }");
        for (int at = 0; at < CELLS; at++) {
            cells.put("c" + at, cell(state, random, at));
        }
        int compared = 0;
        try (SessionDriver driver = driverIn(folder.resolve("edited"));
                SessionDriver oracle = driverIn(folder.resolve("fresh"))) {
            cells.forEach(driver::run);
            StringBuilder history = new StringBuilder(String.join("\n", cells.values()));
            for (int edit = 1; edit <= EDITS; edit++) {
                int at = random.nextInt(CELLS + 2);
                String id = at < CELLS ? "c" + at : "f";
                cells.put(id, at < CELLS ? cell(state, random, at) : "int f() { return " + edit + "; }");
                history.append("\n// Then ").append(id).append(" became\n").append(cells.get(id));
                driver.run(id, cells.get(id));
                String magic = List.of("", "%refresh", "%tests").get(random.nextInt(3));
                history.append('\n').append(magic);
                driver.run("last", magic);

                oracle.run("%reset");
                cells.forEach(oracle::run);
                assertThat(oracle.session.results()).as("%s", history).noneMatch(RandomHiddenStateTest::isStale);
                Map<String, String> judged = outcomes(driver);
                compared += judged.size();
                judged.forEach((name, outcome) -> assertThat(outcome)
                        .as("%s after%n%s", name, history)
                        .isEqualTo(outcomes(oracle).get(name)));
            }
        }
        assertThat(compared).isPositive();
    }

    private static String cell(State state, Random random, int at) {
        if (random.nextInt(6) == 0) {
            return "";
        }
        String number = random.nextBoolean()
                ? "" + random.nextInt(9)
                : "(\"\" + " + any(state.values(), random) + ").hashCode()";
        String change = any(state.changes(), random).replace("#", number);
        return at % 2 == 0
                ? change
                : "TEST_CASE(\"t%d\") { System.out.print(%s + \" \" + %s); %s }"
                        .formatted(
                                at,
                                any(state.values(), random),
                                any(state.values(), random),
                                random.nextBoolean() ? change : "");
    }

    private static String any(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** By its package, the second is one of those that keep only caches and settings. */
    private static String jarsIn(Path folder) throws IOException {
        CompiledLibrary.jar(folder, "counting", "Counter", COUNTER);
        CompiledLibrary.jar(
                folder,
                "org.hamcrest",
                "Limit",
                "public class Limit { public static void setLimit(int n) { Kept.n = n; } public static int limit() { return Kept.n; } } class Kept { static int n; }");
        return "../counting.jar ../org.hamcrest.jar";
    }

    private static SessionDriver driverIn(Path folder) throws IOException {
        return new SessionDriver(SessionOptions.builder().directory(Files.createDirectories(folder)));
    }

    private static boolean isStale(TestResult result) {
        return result.status() == Status.STALE;
    }

    private static Map<String, String> outcomes(SessionDriver driver) {
        return driver.session.results().stream()
                .filter(result -> !isStale(result))
                .collect(Collectors.toMap(TestResult::name, result -> result.status() + " " + result.output()));
    }
}
