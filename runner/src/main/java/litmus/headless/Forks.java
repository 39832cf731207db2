package litmus.headless;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import litmus.notebook.Notebook;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.Session;
import litmus.session.TestPlan;
import litmus.setup.Sessions;

/** Runs each test in a session of its own, over freshly run cells. */
final class Forks {
    private final Notebook notebook;
    private final RunOptions options;

    Forks(Notebook notebook, RunOptions options) {
        this.notebook = notebook;
        this.options = options;
    }

    /** With {@code parallel}, tests that neither lock nor are serial run side by side, and the others after them. */
    List<TestResult> run(List<TestInfo> tests) throws InterruptedException {
        Map<Boolean, List<TestInfo>> byFreedom = tests.stream()
                .distinct()
                .collect(Collectors.partitioningBy(test -> options.parallel()
                        && !test.tags().has("!serial")
                        && test.tags().locks().isEmpty()));
        List<TestResult> results = new ArrayList<>();
        int processors = Runtime.getRuntime().availableProcessors();
        Jobs.map(byFreedom.getOrDefault(true, List.of()), Math.max(2, processors), this::runAlone)
                .forEach(results::addAll);
        Jobs.map(byFreedom.getOrDefault(false, List.of()), 1, this::runAlone).forEach(results::addAll);
        return results;
    }

    private List<TestResult> runAlone(TestInfo test) {
        options.progress().accept(test.name());
        Transcript transcript = new Transcript(step -> {});
        Postponed alone = new Postponed(TestPlan.of(test::equals));
        try (Session session =
                Sessions.open(options.sessionIn(notebook.folder()).selection(alone::isPending), transcript)) {
            return new CellLoop(session, transcript, alone)
                    .run(notebook).stream()
                            .filter(result -> result.test().equals(test))
                            .toList();
        }
    }
}
