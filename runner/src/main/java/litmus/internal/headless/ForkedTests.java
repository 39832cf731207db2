package litmus.internal.headless;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import litmus.internal.coverage.CoverageData;
import litmus.internal.coverage.CoverageSession;
import litmus.internal.notebook.Notebook;
import litmus.internal.session.Session;
import litmus.internal.setup.Sessions;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.SessionOptions;

/** Runs each test in a session of its own, over freshly run cells and the earlier tests that are part of its set-up. */
final class ForkedTests {
    private final Notebook notebook;
    private final RunOptions options;
    /** Gains what each test runs, if that is measured. */
    private final CoverageData coverage;

    private final Map<TestInfo, List<TestInfo>> testsBefore;

    ForkedTests(
            Notebook notebook, RunOptions options, Map<TestInfo, List<TestInfo>> testsBefore, CoverageData coverage) {
        this.coverage = coverage;
        this.testsBefore = testsBefore;
        this.notebook = notebook;
        this.options = options;
    }

    /** With {@code parallel}, tests that neither lock nor are serial run side by side, and the others after them. */
    List<TestResult> run(List<TestInfo> tests) throws InterruptedException {
        Map<Boolean, List<TestInfo>> byParallel = tests.stream()
                .distinct()
                .collect(Collectors.partitioningBy(test -> options.parallel()
                        && !test.tags().has("!serial")
                        && test.tags().locks().isEmpty()));
        List<TestResult> results = new ArrayList<>();
        int processors = Runtime.getRuntime().availableProcessors();
        Jobs.map(byParallel.getOrDefault(true, List.of()), Math.max(2, processors), this::runAlone)
                .forEach(results::addAll);
        Jobs.map(byParallel.getOrDefault(false, List.of()), 1, this::runAlone).forEach(results::addAll);
        return results;
    }

    private List<TestResult> runAlone(TestInfo test) {
        options.progress().accept(test.name());
        RecordingFrontend frontend = new RecordingFrontend(step -> {}, true);
        Set<TestInfo> needed = new HashSet<>(testsBefore.getOrDefault(test, List.of()));
        needed.add(test);
        SessionOptions.Builder alone = options.sessionIn(notebook.folder())
                .mode(SessionOptions.Mode.EAGER)
                .selection(needed::contains);
        try (Session session = Sessions.open(alone, frontend)) {
            if (options.measuresCoverage()) {
                CoverageSession.of(session).measureWholeRun();
            }
            List<TestResult> results = new CellLoop(session, frontend, PostponedTests.none()).run(notebook);
            if (options.measuresCoverage()) {
                CoverageData own = CoverageSession.of(session).recorded();
                synchronized (coverage) {
                    coverage.addAll(own, test::equals, new CoveragePlaces(notebook.file()));
                }
            }
            return results.stream().filter(result -> result.test().equals(test)).toList();
        }
    }
}
