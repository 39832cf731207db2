package litmus.internal.scenario;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import litmus.internal.session.TestPlan;
import litmus.internal.workerclient.CoverageAgent;
import litmus.result.Status;
import litmus.result.TestResult;
import litmus.session.CellError;
import org.junit.jupiter.api.util.ClearSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** After any edit, every verdict that is not stale is what a full re-run gives, and no unrelated test has run. */
@ClearSystemProperty(key = CoverageAgent.PROPERTY)
class RandomEditsTest {
    /** A cell whose {@code #} is a digit that the edits change, and the cells that it uses. */
    private record Template(String id, String text, List<String> uses) {
        Template(String id, String text, String... uses) {
            this(id, text, List.of(uses));
        }
    }

    private static final List<Template> CELLS = List.of(
            new Template("base", "int base() { return #; }"),
            new Template("twice", "int twice() { return 2 * base() + #; }", "base"),
            new Template("Limits", "class Limits { static final int MAX = #; }"),
            new Template("Shape", "interface Shape { int sides(); default int more() { return #; } }"),
            new Template(
                    "Square",
                    "class Square implements Shape { public int sides() { return base() + #; } }",
                    "Shape",
                    "base"),
            new Template("make", "Shape make() { int n = #; return new Square(); }", "Shape", "Square"),
            new Template("pickInt", "int pick(int n) { return Limits.MAX + #; }", "Limits"),
            new Template("pickText", "int pick(String s) { return Limits.MAX * # + pick(1); }", "Limits", "pickInt"),
            new Template("pickShape", "int pick(Shape s) { return s.more() + Limits.MAX + #; }", "Shape", "Limits"),
            new Template("Box", "record Box<T>(T value) { int weight() { return #; } }"),
            new Template("first", "<T> T first(Box<T> box) { int n = #; return box.value(); }", "Box"),
            new Template("count", "int count = #;"),
            new Template("total", "var total = twice() + #;", "twice"),
            new Template("shape", "Shape shape = make(); // #", "make"),
            new Template("scaled", "int scaled() { return count * #; }", "count"));

    private static final Map<String, List<String>> PROBES = Map.ofEntries(
            Map.entry("base()", List.of("base")),
            Map.entry("twice()", List.of("twice")),
            Map.entry("Limits.MAX", List.of("Limits")),
            Map.entry("make().sides() + make().more()", List.of("make")),
            Map.entry("pick(1)", List.of("pickInt")),
            Map.entry("pick('a' + String.valueOf(1))", List.of("pickText")),
            Map.entry("pick(make())", List.of("pickShape", "make")),
            Map.entry("first(new Box<>(1)) + new Box<>(1).weight()", List.of("first")),
            Map.entry("total", List.of("total")),
            Map.entry("shape.sides()", List.of("shape")),
            Map.entry("scaled()", List.of("scaled")));

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void verdictsEqualAFullRerun(long seed) {
        Random random = new Random(seed);
        Map<String, String> latest = new LinkedHashMap<>();
        try (SessionDriver driver = new SessionDriver();
                SessionDriver oracle = new SessionDriver()) {
            CELLS.forEach(cell -> latest.put(cell.id(), cell.text().replace('#', '1')));
            latest.forEach((id, text) -> driver.run(id, text).ok());
            driver.run("tests", tests());
            for (int step = 1; step <= 40; step++) {
                Template cell = CELLS.get(random.nextInt(CELLS.size()));
                latest.put(cell.id(), cell.text().replace('#', (char) ('1' + random.nextInt(4))));
                SessionDriver.Ran edit = driver.run(cell.id(), latest.get(cell.id()));
                String context = "step " + step + ": " + latest.get(cell.id()) + "\n" + edit.text();

                assertThat(edit.error().filter(error -> error.kind() != CellError.Kind.RED_TESTS))
                        .as(context)
                        .isEmpty();
                edit.rows()
                        .forEach(row -> assertThat(reach(PROBES.get(row.result().name())))
                                .as(context)
                                .contains(cell.id()));
                List<TestResult> incremental = driver.session.results();
                assertThat(incremental)
                        .extracting(TestResult::status)
                        .as(context)
                        .doesNotContain(Status.ERROR);
                assertAgree(incremental, driver.session.run(TestPlan.of(test -> true)), context);
                if (step % 10 == 0) {
                    oracle.run("%reset\n" + String.join("\n", latest.values()) + "\n" + tests());
                    assertAgree(incremental, oracle.session.results(), context);
                }
            }
        }
    }

    private static void assertAgree(List<TestResult> incremental, List<TestResult> full, String context) {
        assertThat(full).hasSameSizeAs(PROBES.keySet());
        for (int at = 0; at < full.size(); at++) {
            TestResult result = incremental.get(at);
            if (result.status() == Status.STALE || result.status() == Status.WAITING) {
                assertThat(result.name()).as(context).isIn("total", "shape.sides()");
            } else {
                assertThat(result.status() + result.output())
                        .as(result.name() + context)
                        .isEqualTo(full.get(at).status() + full.get(at).output());
            }
        }
    }

    private static String tests() {
        return PROBES.keySet().stream()
                .sorted()
                .map(probe -> "TEST_CASE(\"%s\") { int n = %s; System.out.print(n); CHECK(n %% 2 == 0); }"
                        .formatted(probe, probe))
                .collect(joining("\n"));
    }

    private static Set<String> reach(List<String> ids) {
        Set<String> reached = new HashSet<>(ids);
        CELLS.stream().filter(cell -> ids.contains(cell.id())).forEach(cell -> reached.addAll(reach(cell.uses())));
        return reached;
    }
}
