package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import litmus.internal.session.TestPlan;
import litmus.internal.workerclient.CoverageAgent;
import litmus.result.TestResult;
import litmus.session.CellError;
import org.junit.jupiter.api.util.ClearSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** After any edit of a notebook that is full of state, each verdict is the one that a new process gives. */
@ClearSystemProperty(key = CoverageAgent.PROPERTY)
class RandomStateEditsTest {
    private static final int EDITS = Integer.getInteger("litmus.edits", 25);
    private static final String USERS_STATE =
            "Arrays.toString(a) + xs + alias + count + derived + Arrays.toString(memo) + System.getProperty(\"level\")";

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Integer.getInteger("litmus.seeds", 1));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void verdictsEqualThoseOfANewProcess(long seed) {
        RandomNotebook notebook = new RandomNotebook(seed);
        int compared = 0;
        List<String> stale = new ArrayList<>();
        try (SessionDriver driver = new SessionDriver();
                SessionDriver oracle = new SessionDriver()) {
            notebook.cells.forEach(driver::run);
            for (int edit = 1; edit <= EDITS; edit++) {
                String id = notebook.edit();
                String before = notebook.onlyDefines(id)
                        ? driver.run("look", USERS_STATE).value()
                        : "";
                SessionDriver.Ran ran = driver.run(id, notebook.cells.get(id));
                if (ran.error()
                        .filter(error -> error.kind() == CellError.Kind.EXCEPTION)
                        .isPresent()) {
                    // Plain code met a variable of a class that was edited, and the user does as the message says.
                    notebook.cellsWithObjects().forEach(each -> driver.run(each, notebook.cells.get(each)));
                    ran = driver.run(id, notebook.cells.get(id));
                }
                String shown = ran.text();
                String context = "edit %d of %s in%n%s%n%s"
                        .formatted(edit, id, String.join("\n", notebook.cells.values()), shown);
                Map<String, String> incremental = outcomes(driver);
                if (edit % 3 == 0 && !before.isEmpty()) {
                    driver.session.run(TestPlan.of(test -> true));
                    assertThat(outcomes(driver)).as(context).isEqualTo(incremental);
                }
                if (!before.isEmpty()) {
                    assertThat(driver.run("look", USERS_STATE).value())
                            .as(context)
                            .isEqualTo(before);
                }
                // A reset starts a new JVM, in which every test runs once, on the user's own variables.
                oracle.run("%reset");
                notebook.cells.forEach(oracle::run);
                Map<String, String> fresh = outcomes(oracle);
                assertThat(incremental.keySet()).as(context).isEqualTo(fresh.keySet());
                assertThat(fresh.values()).as(context).noneMatch(outcome -> outcome.startsWith("STALE"));
                for (Map.Entry<String, String> test : incremental.entrySet()) {
                    compared++;
                    if (test.getValue().startsWith("STALE")) {
                        stale.add(test.getValue().replaceFirst("%refresh.*", ""));

                    } else {
                        assertThat(test.getValue())
                                .as("%s after %s", test.getKey(), context)
                                .isEqualTo(fresh.get(test.getKey()));
                    }
                }
            }
        }
        System.out.printf("Seed %d: %d of %d verdicts were stale.%n", seed, stale.size(), compared);
        assertThat(stale.size() * 50).as("%s", new TreeSet<>(stale)).isLessThan(compared);
    }

    private static Map<String, String> outcomes(SessionDriver driver) {
        return driver.session.results().stream()
                .collect(Collectors.toMap(
                        TestResult::name, result -> result.status() + " " + result.output() + result.reason()));
    }
}
