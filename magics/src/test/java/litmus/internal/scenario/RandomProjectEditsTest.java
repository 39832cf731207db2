package litmus.internal.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import litmus.internal.file.Folders;
import litmus.internal.workerclient.CoverageAgent;
import litmus.result.Status;
import litmus.result.TestResult;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.util.ClearSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Saves random edits to a project, and compares what each test computes with a whole build in a fresh process. */
@ClearSystemProperty(key = CoverageAgent.PROPERTY)
class RandomProjectEditsTest {
    private static final int EDITS = 14;
    private static final Pattern VALUE = Pattern.compile("value=-?\\d+");

    /** Each file with its versions, of which an empty one deletes it. A # stands for a random number. */
    private static final Map<String, List<String>> SOURCES = new TreeMap<>(Map.ofEntries(
            Map.entry(
                    "Limits",
                    List.of(
                            "public class Limits { public static final int MAX = #; }",
                            "public class Limits { public static int MAX = #; }")),
            Map.entry("Derived", List.of("public interface Derived { int NEXT = Limits.MAX + #; }")),
            Map.entry(
                    "Pick",
                    List.of(
                            "public class Pick { public static int of(long n) { return #; } }",
                            "public class Pick { public static int of(long n) { return #; } public static int of(int n) { return #; } }",
                            "public class Pick { public static long of(long n) { return #; } }",
                            "public class Pick { public static int renamed(long n) { return #; } }")),
            Map.entry(
                    "Base",
                    List.of(
                            "public class Base { protected int n = #; public int size() { return n; } public Base grow() { n++; return this; } }")),
            Map.entry(
                    "Sub",
                    List.of(
                            "public class Sub extends Base {}",
                            "public class Sub extends Base { public int size() { return n + #; } }",
                            "public class Sub extends {")),
            Map.entry(
                    "Slow",
                    List.of(
                            "public class Slow { static int lazy() { return #; } }",
                            "public class Slow { static int lazy() { java.util.function.IntSupplier n = () -> #; return n.getAsInt(); } }")),
            Map.entry("Early", List.of("class Early { static int value() { return #; } }")),
            Map.entry(
                    "Impl",
                    List.of(
                            "public class Impl implements java.util.function.IntSupplier { public int getAsInt() { return #; } }")),
            Map.entry("Plugin", List.of("public class Plugin { public String toString() { return \"#\"; } }", ""))));

    private static final String FIXED = """
            public class Fixed {
                public static class Cache { static Integer known; public static int get() { return known != null ? known : (known = Slow.lazy()); } }
                public static class Table { public static final int FIRST = Early.value(); }
                public static int resource() { return new java.util.Scanner(Fixed.class.getResourceAsStream("/n.txt")).nextInt(); }
                public static int service() { return java.util.ServiceLoader.load(java.util.function.IntSupplier.class).findFirst().get().getAsInt(); }
                public static int plugin(String name) {
                    try { return Integer.parseInt(Class.forName("shop." + name).getConstructor().newInstance().toString()); }
                    catch (ReflectiveOperationException absent) { return -1; }
                }
            }""";

    private static final List<String> EXPRESSIONS = List.of(
            "Limits.MAX",
            "Derived.NEXT",
            "Pick.of(1)",
            "new Sub().grow().size()",
            "Fixed.Cache.get()",
            "1 + Fixed.Cache.get()",
            "Fixed.Table.FIRST",
            "1 + Fixed.Table.FIRST",
            "Fixed.resource()",
            "Fixed.service()",
            "Fixed.plugin(\"Plugin\")");

    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("litmus.seeds", 1));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noVerdictThatIsNotStaleDiffersFromAFreshBuild(int seed) throws Exception {
        Random random = new Random(seed);
        SampleProject shop = new SampleProject(folder.resolve("shop"))
                .withJUnit()
                .main("Fixed", FIXED)
                .save("src/main/resources/n.txt", "1")
                .save("src/main/resources/META-INF/services/java.util.function.IntSupplier", "shop.Impl")
                .test("AllTest", "class AllTest {\n" + forEach("@Test void t%d() { fail(\"value=\" + (%s)); }") + "}")
                .main(
                        "Main",
                        "class Main { public static void main(String[] unused) {\n"
                                + forEach("System.out.println(\"t%d value=\" + (%s));") + "} }");
        for (String name : SOURCES.keySet()) {
            save(shop, name, 0, random);
        }
        try (SessionDriver driver = new SessionDriver(SessionOptions.builder().directory(shop.folder()))) {
            driver.run("open", "%project --tests\nimport shop.*;");
            driver.run("direct", forEach("TEST_CASE(\"direct.t%d\") { FAIL(\"value=\" + (%s)); }"));
            driver.run(
                    "methods",
                    forEach(
                            "long m%1$d() { return %2$s; } TEST_CASE(\"method.t%1$d\") { FAIL(\"value=\" + m%1$d()); }"));
            driver.run(
                    "variables",
                    forEach("long v%1$d = %2$s; TEST_CASE(\"variable.t%1$d\") { FAIL(\"value=\" + v%1$d); }"));
            driver.run(
                    "object",
                    "Base held = new Sub(); held.grow(); TEST_CASE(\"object.t3\") { FAIL(\"value=\" + held.size()); }");
            List<String> names = new ArrayList<>();
            for (int edit = 0; edit < EDITS; edit++) {
                if (names.isEmpty()) {
                    names.addAll(SOURCES.keySet());
                    names.add("n.txt");
                    Collections.shuffle(names, random);
                }
                String name = names.remove(0);
                if (name.equals("n.txt")) {
                    shop.save("src/main/resources/n.txt", Integer.toString(100 + edit));
                } else {
                    save(
                            shop,
                            name,
                            random.nextInt(requireNonNull(SOURCES.get(name)).size()),
                            random);
                }
                driver.run("");
                Optional<List<String>> fresh = freshValues(shop, edit);
                if (fresh.isEmpty()) {
                    assertThat(driver.session.results())
                            .extracting(TestResult::status)
                            .contains(Status.STALE);
                    save(shop, name, 0, random);
                    driver.run("");
                    fresh = freshValues(shop, -edit - 1);
                }
                assertThat(driver.session.results())
                        .as("after edit %d, of %s", edit, name)
                        .hasSize(4 * EXPRESSIONS.size() + 1);
                for (TestResult result : driver.session.results()) {
                    String value = VALUE.matcher(result.failures().toString())
                            .results()
                            .map(MatchResult::group)
                            .findFirst()
                            .orElse(result.toString());
                    assertThat(result.name().replaceFirst(".*\\.", "") + " " + value)
                            .as("%s after edit %d, of %s", result.name(), edit, name)
                            .isIn(fresh.orElseThrow());
                }
            }
        }
    }

    private static String forEach(String format) {
        return IntStream.range(0, EXPRESSIONS.size())
                .mapToObj(at -> format.formatted(at, EXPRESSIONS.get(at)) + "\n")
                .collect(joining());
    }

    private static void save(SampleProject shop, String name, int version, Random random) throws IOException {
        String code = requireNonNull(SOURCES.get(name)).get(version);
        if (code.isEmpty()) {
            shop.delete("src/main/java/shop/" + name + ".java");
        } else {
            shop.main(
                    name,
                    Pattern.compile("#").matcher(code).replaceAll(mark -> Integer.toString(random.nextInt(1000))));
        }
    }

    /** Empty if the project does not compile. */
    private Optional<List<String>> freshValues(SampleProject shop, int number) throws IOException {
        Path classes = folder.resolve("classes" + number);
        List<String> arguments =
                new ArrayList<>(List.of("-proc:none", "-cp", classes.toString(), "-d", classes.toString()));
        Folders.children(shop.folder().resolve("src/main/java/shop")).forEach(file -> arguments.add(file.toString()));
        if (ToolProvider.getSystemJavaCompiler()
                        .run(null, null, OutputStream.nullOutputStream(), arguments.toArray(String[]::new))
                != 0) {
            return Optional.empty();
        }
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        classes + File.pathSeparator + shop.folder().resolve("src/main/resources"),
                        "shop.Main")
                .start();
        return Optional.of(
                new String(java.getInputStream().readAllBytes(), UTF_8).lines().toList());
    }
}
