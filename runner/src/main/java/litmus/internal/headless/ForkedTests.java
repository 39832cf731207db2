package litmus.internal.headless;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import litmus.internal.coverage.CoverageData;
import litmus.internal.coverage.CoverageSession;
import litmus.internal.fork.Playback;
import litmus.internal.fork.RequestRecording;
import litmus.internal.fork.ScriptedWorker;
import litmus.internal.notebook.Notebook;
import litmus.internal.session.Session;
import litmus.internal.setup.EnvironmentSettings;
import litmus.internal.setup.Sessions;
import litmus.internal.workerclient.EarlyWorker;
import litmus.internal.workerclient.NeedsOwnWorker;
import litmus.internal.workerclient.WorkerSupply;
import litmus.result.Failure;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.SessionOptions;

/**
 * Runs each test in a JVM of its own, over freshly run cells and the earlier tests that are part of its set-up. Where it can, it
 * plays one {@link RequestRecording} back to those JVMs. Any other test gets a whole session.
 */
final class ForkedTests {
    /** Recording and judging each cost about as much as one test's session. */
    private static final int FEWEST_TO_RECORD = 4;

    private final Notebook notebook;
    private final RunOptions options;
    /** Gains what each test runs, if that is measured. */
    private final CoverageData coverage;

    private final Map<TestInfo, List<TestInfo>> testsBefore;
    private final OutsideFailures outside;
    private final Map<TestInfo, Playback.Outcome> played = new ConcurrentHashMap<>();

    /** A session that ran no code. */
    private record Scripted(RequestRecording recording, List<TestResult> results) {}

    ForkedTests(
            Notebook notebook,
            RunOptions options,
            Map<TestInfo, List<TestInfo>> testsBefore,
            OutsideFailures outside,
            CoverageData coverage) {
        this.outside = outside;
        this.coverage = coverage;
        this.testsBefore = testsBefore;
        this.notebook = notebook;
        this.options = options;
    }

    /** With {@code parallel}, tests that neither lock nor are serial run side by side, and the others after them. */
    List<TestResult> run(List<TestInfo> tests) throws InterruptedException {
        Map<Boolean, List<TestInfo>> byParallel = tests.stream()
                .distinct()
                .collect(partitioningBy(test -> options.parallel()
                        && !test.tags().has("!serial")
                        && test.tags().locks().isEmpty()));
        List<TestInfo> sideBySide = byParallel.getOrDefault(true, List.of());
        List<TestInfo> inTurn = byParallel.getOrDefault(false, List.of());
        Set<TestInfo> needed =
                tests.stream().flatMap(test -> withSetUp(test).stream()).collect(toSet());
        Optional<RequestRecording> recording = tests.size() < FEWEST_TO_RECORD || options.measuresCoverage()
                ? Optional.empty()
                : runScripted(needed).map(Scripted::recording);
        List<TestResult> results = new ArrayList<>();
        int jobs = Math.max(2, Runtime.getRuntime().availableProcessors());
        Jobs.map(sideBySide, jobs, test -> runAlone(test, recording, WorkerSupply.OWN))
                .forEach(results::addAll);
        try (EarlyWorker early = new EarlyWorker()) {
            inTurn.forEach(test -> results.addAll(runAlone(test, recording, early.supply(true))));
        }
        if (!played.isEmpty()) {
            runScripted(needed).stream()
                    .flatMap(judged -> judged.results().stream())
                    .filter(result -> played.containsKey(result.test()))
                    .map(result -> outside.blame(result, outside.in(requireNonNull(played.get(result.test())))))
                    .forEach(results::add);
        }
        Map<TestInfo, List<TestResult>> byTest = results.stream().collect(groupingBy(TestResult::test));
        return Stream.concat(sideBySide.stream(), inTurn.stream())
                .flatMap(test -> byTest.getOrDefault(test, List.of()).stream())
                .toList();
    }

    /** Gives no result for a test that was played back, as a session has yet to judge what its worker said. */
    private List<TestResult> runAlone(TestInfo test, Optional<RequestRecording> recording, WorkerSupply workers) {
        options.progress().accept(test.name());
        Set<TestInfo> needed = withSetUp(test);
        recording
                .filter(whole -> whole.canPlay(needed))
                .flatMap(whole -> new Playback(whole, test, needed, workers).run())
                .ifPresent(outcome -> played.put(test, outcome));
        return played.containsKey(test) ? List.of() : runInSession(test, workers);
    }

    private List<TestResult> runInSession(TestInfo test, WorkerSupply workers) {
        RecordingFrontend frontend = new RecordingFrontend(step -> {}, true);
        try (Session session = open(withSetUp(test), frontend, workers)) {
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
            List<Failure> besides = OutsideFailures.in(frontend.cells(), results);
            return results.stream()
                    .filter(result -> result.test().equals(test))
                    .map(result -> outside.blame(result, besides))
                    .toList();
        }
    }

    /** The tests get what has been played back so far. Empty if the notebook cannot be played back, as when it has hooks. */
    private Optional<Scripted> runScripted(Set<TestInfo> tests) {
        RecordingFrontend frontend = new RecordingFrontend(step -> {}, true);
        ScriptedWorker worker = new ScriptedWorker(played, frontend::cellCount);
        try (Session session = open(tests, frontend, worker)) {
            List<TestResult> results = new CellLoop(session, frontend, PostponedTests.none()).run(notebook);
            return Optional.of(new Scripted(worker.recording(), results))
                    .filter(run -> tests.containsAll(run.recording().tests()));
        } catch (NeedsOwnWorker unusual) {
            return Optional.empty();
        }
    }

    private Session open(Set<TestInfo> tests, RecordingFrontend frontend, WorkerSupply workers) {
        SessionOptions.Builder session = options.sessionIn(notebook.folder())
                .mode(SessionOptions.Mode.EAGER)
                .selection(tests::contains);
        return Sessions.open(session, frontend, EnvironmentSettings.fromEnvironment(), workers);
    }

    private Set<TestInfo> withSetUp(TestInfo test) {
        Set<TestInfo> needed = new HashSet<>(testsBefore.getOrDefault(test, List.of()));
        needed.add(test);
        return needed;
    }
}
