package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import litmus.internal.coverage.CoverageData;
import litmus.internal.coverage.CoverageSession;
import litmus.internal.result.CoverageCount;
import litmus.internal.result.CoveredLine;
import litmus.internal.session.FollowingSession;
import litmus.session.SessionOptions;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.ILine;
import org.jacoco.core.analysis.ISourceFileCoverage;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.data.SessionInfoStore;
import org.jacoco.core.instr.Instrumenter;
import org.jacoco.core.runtime.LoggerRuntime;
import org.jacoco.core.runtime.RuntimeData;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every line has the state and the branches that JaCoCo gives the same code, compiled by plain javac. */
class JacocoAgreementTest {
    private static final String IMPORTS = "import java.io.*; import java.util.*; import java.util.function.*;";
    /** These are a class's members for javac and in a project, and top-level definitions in a cell. */
    private static final String MEMBERS = """

            record Range(int low, int high) {
                Range {
                    if (low > high) throw new IllegalArgumentException();
                }
                int size() { return high - low; }
            }
            enum Suit {
                HEARTS("red"), SPADES("black") {
                    @Override boolean isRed() { return false; }
                };
                private final String colour;
                Suit(String colour) { this.colour = colour; }
                boolean isRed() { return colour.equals("red"); }
            }
            enum Unused { ONE }
            static final class Tools {
                static int calls = start();
                private Tools() {}
                static int start() { return 0; }
                static int half(int n) {
                    assert n % 2 == 0 : "odd";
                    synchronized (Tools.class) {
                        calls++;
                    }
                    return n / 2;
                }
            }
            interface Shape {
                List<String> NAMES = List.of("a");
                default int corners(int n) { assert n > 0; return n > 2 ? n : NAMES.size(); }
            }
            static int number(String word) {
                switch (word) {
                    case "Aa": return 1;
                    case "BB": return 2;
                    default: return 0;
                }
            }
            static int number(Suit suit) {
                IntSupplier never = () -> 7;
                return switch (suit) {
                    case HEARTS -> 1;
                    case SPADES -> never.getAsInt();
                };
            }
            static int number(long n) {
                assert n >= 0;
                return new Object() {
                    int twice() { return (int) n * 2; }
                    int unused() { return 0; }
                }.twice();
            }
            static String firstLine(String text) throws IOException {
                try (BufferedReader in = new BufferedReader(new StringReader(text))) {
                    if (text.isEmpty()) return "";
                    return in.readLine();
                }
            }
            static int divide(int a, int b, List<String> log) {
                try {
                    return a / b;
                } catch (ArithmeticException e) {
                    return 0;
                } finally {
                    if (log != null) log.add("done");
                }
            }
            static long evens(List<Integer> xs) {
                int sum = 0;
                for (int x : xs) {
                    while (x > 9 && sum < 100) x /= 10;
                    sum += x;
                }
                return xs.stream().filter(x -> x % 2 == 0 || x < 0)
                        .map(x -> {
                            return x > 100 ? x : -x;
                        }).count();
            }
            static void all() throws IOException {
                new Range(1, 3).size();
                Suit.HEARTS.isRed();
                Tools.half(4);
                new Shape() {}.corners(1);
                number("Aa"); number("other"); number(Suit.HEARTS); number(3L);
                firstLine("a");
                divide(4, 2, new ArrayList<>());
                evens(List.of(2, 31));
                try {
                    new Range(3, 1);
                } catch (IllegalArgumentException expected) {
                    number("");
                }
            }
            """;

    private static final String FILE = IMPORTS + " class Sample {" + MEMBERS + "private Sample() {} }";

    private static List<String> expected = List.of();

    @BeforeAll
    static void askJacoco(@TempDir Path folder) throws Exception {
        Path source = Files.writeString(folder.resolve("Sample.java"), FILE);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
        Path instrumented = Files.createDirectory(folder.resolve("instrumented"));
        LoggerRuntime runtime = new LoggerRuntime();
        List<Path> classes;
        try (Stream<Path> files = Files.list(folder)) {
            classes = files.filter(file -> file.toString().endsWith(".class")).toList();
        }
        for (Path file : classes) {
            Files.write(
                    instrumented.resolve(file.getFileName()),
                    new Instrumenter(runtime).instrument(Files.readAllBytes(file), ""));
        }
        RuntimeData data = new RuntimeData();
        runtime.startup(data);
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {instrumented.toUri().toURL()})) {
            loader.setDefaultAssertionStatus(true);
            var all = loader.loadClass("Sample").getDeclaredMethod("all");
            all.setAccessible(true);
            all.invoke(null);
        } finally {
            runtime.shutdown();
        }
        ExecutionDataStore hits = new ExecutionDataStore();
        data.collect(hits, new SessionInfoStore(), false);
        CoverageBuilder builder = new CoverageBuilder();
        for (Path file : classes) {
            new Analyzer(hits, builder).analyzeAll(file.toFile());
        }
        ISourceFileCoverage coverage = builder.getSourceFiles().iterator().next();
        // The first line is the class around the members, which a cell lacks.
        expected = IntStream.rangeClosed(2, coverage.getLastLine())
                .filter(number -> coverage.getLine(number).getStatus() != ICounter.EMPTY)
                .mapToObj(number -> describe(number, coverage.getLine(number)))
                .toList();
        assertThat(expected)
                .hasSizeGreaterThan(50)
                .anyMatch(line -> line.contains("PARTLY"))
                .anyMatch(line -> line.contains("MISSED"));
    }

    private static String describe(int number, ILine line) {
        String state = line.getStatus() == ICounter.NOT_COVERED
                ? "MISSED"
                : line.getStatus() == ICounter.PARTLY_COVERED ? "PARTLY" : "COVERED";
        return number + " " + state + " "
                + new CoverageCount(
                        line.getBranchCounter().getCoveredCount(),
                        line.getBranchCounter().getMissedCount());
    }

    private static List<String> linesOf(CoverageData data) {
        return data.report(List.of(), false).sources().stream()
                .flatMap(source -> source.lines().stream())
                .filter(line -> line.state() != CoveredLine.State.EMPTY && line.number() > 1)
                .map(line -> line.number() + " " + line.state() + " " + line.branches())
                .toList();
    }

    @Test
    void inCellsAsideAndLive() throws Exception {
        try (SessionDriver driver = new SessionDriver()) {
            CoverageSession coverage = CoverageSession.of(driver.session);
            driver.run("code", IMPORTS + MEMBERS).ok();
            driver.run("TEST_CASE(\"all\") { all(); }").ok();
            assertThat(linesOf(coverage.measure())).isEqualTo(expected);

            coverage.measureWholeRun();
            driver.run("%reset").ok();
            driver.run("code", IMPORTS + MEMBERS).ok();
            driver.run("Suit.SPADES.isRed(); Tools.half(2); number(\"BB\");").ok();
            driver.run("TEST_CASE(\"all\") { all(); }").ok();
            assertThat(linesOf(coverage.recorded())).isEqualTo(expected);
        }
    }

    @Test
    void inAProjectWithItsOwnTests(@TempDir Path folder) throws Exception {
        SampleProject shop = new SampleProject(folder)
                .withJUnit()
                .save("src/main/java/shop/Sample.java", "package shop; " + FILE)
                .test("SampleTest", "class SampleTest { @Test void all() throws Exception { Sample.all(); } }");
        try (SessionDriver driver = new SessionDriver(SessionOptions.builder().directory(folder))) {
            driver.run("%project --tests").ok();
            CoverageSession coverage = CoverageSession.of(driver.session);
            assertThat(linesOf(coverage.measure())).isEqualTo(expected);

            coverage.measureWholeRun();
            driver.run("%tests").ok();
            assertThat(linesOf(coverage.recorded())).isEqualTo(expected);

            // Moving lines runs no test again, and keeps their hits. Joining two changes the probes.
            String moved = "package shop; " + FILE.replaceFirst("\n", "\n\n");
            shop.save("src/main/java/shop/Sample.java", moved);
            assertThat(FollowingSession.of(driver.session).followSaves()).isTrue();
            assertThat(linesOf(coverage.recorded()).stream().map(line -> line.replaceFirst("\\d+", "")))
                    .containsExactlyElementsOf(expected.stream()
                            .map(line -> line.replaceFirst("\\d+", ""))
                            .toList());
            shop.save("src/main/java/shop/Sample.java", moved.replace("size();\n", "size();"));
            assertThat(FollowingSession.of(driver.session).followSaves()).isFalse();
        }
    }
}
