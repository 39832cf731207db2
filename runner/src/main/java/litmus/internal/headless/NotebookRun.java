package litmus.internal.headless;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import litmus.internal.coverage.CoverageData;
import litmus.internal.coverage.CoverageSession;
import litmus.internal.mutant.MutationReport;
import litmus.internal.notebook.Format;
import litmus.internal.notebook.Ipynb;
import litmus.internal.notebook.Notebook;
import litmus.internal.notebook.OutputFence;
import litmus.internal.project.ProjectModel;
import litmus.internal.select.Selection;
import litmus.internal.session.FollowingSession;
import litmus.internal.session.MutationTesting;
import litmus.internal.session.Session;
import litmus.internal.session.TestPlan;
import litmus.internal.setup.EnvironmentSettings;
import litmus.internal.setup.Sessions;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.SessionOptions;

/** A notebook that has run from top to bottom. Its session stays open until this is closed. */
public final class NotebookRun implements AutoCloseable {
    private final Notebook notebook;
    private final RecordingFrontend frontend;
    private final PostponedTests postponed;
    private final Session session;
    private final FenceTests fences;
    private final List<TestResult> results = new ArrayList<>();
    private final List<TestInfo> tests = new ArrayList<>();
    private final RunOptions options;
    private final CoverageData ofForks = new CoverageData();

    private NotebookRun(Notebook notebook, RunOptions options, boolean showsOnlyText) {
        this.notebook = notebook;
        this.options = options;
        fences = new FenceTests(notebook, options.records());
        frontend = new RecordingFrontend(options.progress(), showsOnlyText);
        SessionOptions.Builder builder = options.sessionIn(notebook.folder());
        boolean isDeferred = builder.build().mode() == SessionOptions.Mode.DEFERRED;
        postponed = isDeferred && !options.fork()
                ? new PostponedTests(
                        new TestPlan(options.selection(), options.order(), options.parallel(), Optional.empty()))
                : PostponedTests.none();
        session = Sessions.open(
                isDeferred ? builder.selection(postponed::isPending) : builder,
                frontend,
                EnvironmentSettings.fromEnvironment(),
                options.workers());
    }

    /** Runs the notebook. Throws {@code CellFailure} if a {@code LITMUS_*} setting keeps its session from starting. */
    public static NotebookRun of(Notebook notebook, RunOptions options) throws InterruptedException {
        return ran(new NotebookRun(notebook, options, options.outputs().isEmpty()));
    }

    /** As {@link #of}, for a run whose outputs are to be seen, so that values get their tables and pictures. */
    public static NotebookRun toShow(Notebook notebook, RunOptions options) throws InterruptedException {
        return ran(new NotebookRun(notebook, options, false));
    }

    private static NotebookRun ran(NotebookRun run) throws InterruptedException {
        try {
            run.runTests();
            return run;
        } catch (InterruptedException | RuntimeException | Error fault) {
            run.close();
            throw fault;
        }
    }

    /** Finds the {@link #tests} and runs none of the user's code. The results are the cells that cannot be read. */
    public static NotebookRun listing(Notebook notebook, RunOptions options) {
        NotebookRun run =
                new NotebookRun(notebook, options.withSession(session -> session.mode(SessionOptions.Mode.LIST)), true);
        run.runCells();
        run.tests.addAll(run.fences.tests());
        return run;
    }

    private void runCells() {
        CellLoop loop = new CellLoop(session, frontend, postponed);
        results.addAll(loop.run(notebook));
        tests.addAll(loop.declared());
    }

    private void runTests() throws InterruptedException {
        if (options.measuresCoverage()) {
            CoverageSession.of(session).measureWholeRun();
        }
        Selection selection = options.selection();
        runCells();
        List<TestInfo> selected = tests.stream().filter(selection).toList();
        Set<TestInfo> declared = new HashSet<>(tests);
        if (options.fork()) {
            results.removeIf(result -> declared.contains(result.test()) && selection.test(result.test()));
            Map<TestInfo, List<TestInfo>> testsBefore = new HashMap<>();
            selected.forEach(test -> testsBefore.put(test, session.testsBefore(test)));
            results.addAll(
                    new ForkedTests(notebook, options, testsBefore, new OutsideFailures(cells(), results), ofForks)
                            .run(options.order().apply(selected)));
        }
        // A cell may run tests that were not selected. They count unless the user chose which should.
        results.removeIf(
                result -> !selection.isDefault() && declared.contains(result.test()) && !selection.test(result.test()));
        Set<TestInfo> judged = results.stream().map(TestResult::test).collect(Collectors.toSet());
        selected.stream()
                .filter(test -> !judged.contains(test))
                .forEach(test -> results.add(TestResult.notRun(test, Status.STALE, "It did not get to run.")));
        results.addAll(fences.judge(cells(), selection));
        tests.addAll(fences.tests());
        if (options.outputs().isPresent() && Format.of(notebook.file()).equals(Optional.of(Format.JUPYTER))) {
            OutputCheck check = new OutputCheck(options.outputs().get(), selection.isDefault() && !options.defers());
            cells().stream()
                    .flatMap(cell -> check.of(cell).stream())
                    .filter(result -> selection.test(result.test()))
                    .forEach(results::add);
        }
    }

    /** The last verdict of each selected test, and an error named {@code cell N} for each cell whose own code failed. */
    public List<TestResult> results() {
        return results.stream().map(new CellNumbers(notebook)::addTo).toList();
    }

    /** Whether saved files can be {@linkplain #followSaves followed}: it has a project, and all its results are its session's. */
    public boolean canFollowSaves() {
        return !options.defers()
                && options.outputs().isEmpty()
                && !FollowingSession.of(session).followedFiles().isEmpty()
                && results.equals(selectedOfSession())
                && new HashSet<>(session.tests()).containsAll(tests);
    }

    /** Runs only the tests that saved files affect. False if the cells must run again too. */
    public boolean followSaves() {
        boolean isEnough = FollowingSession.of(session).followSaves();
        session.awaitThreads();
        results.clear();
        results.addAll(selectedOfSession());
        tests.clear();
        tests.addAll(session.tests());
        return isEnough;
    }

    private List<TestResult> selectedOfSession() {
        return session.results().stream()
                .filter(result ->
                        options.selection().isDefault() || options.selection().test(result.test()))
                .toList();
    }

    /** What the selected tests ran, if that was measured. */
    public Optional<CoverageData> coverage() {
        if (!options.measuresCoverage()) {
            return Optional.empty();
        }
        CoverageData all = new CoverageData();
        all.addAll(
                CoverageSession.of(session).recorded(),
                test -> !options.fork()
                        && (options.selection().isDefault()
                                || options.selection().test(test)),
                new CoveragePlaces(notebook.file()));
        all.addAll(ofForks);
        return Optional.of(all);
    }

    /** Tries the selected tests on the mutants of all the code. If that fails, the session is closed. */
    public MutationReport mutate() throws InterruptedException {
        try {
            MutationReport report = MutationTesting.of(session)
                    .mutate(List.of(), options.selection(), Location.UNKNOWN, frontend::show);
            Path project = FollowingSession.of(session)
                    .model()
                    .map(ProjectModel::directory)
                    .orElse(notebook.folder());
            Set<Path> files = FollowingSession.of(session).followedFiles();
            CoveragePlaces places = new CoveragePlaces(notebook.file());
            CellNumbers numbers = new CellNumbers(notebook);
            return report.placed(place -> places.of(
                    numbers.addTo(place),
                    Optional.of(project.resolve(place.file()).normalize()).filter(files::contains)));
        } catch (InterruptedException | RuntimeException | Error fault) {
            close();
            throw fault;
        }
    }

    /** Every test that was declared, selected or not. */
    public List<TestInfo> tests() {
        return tests.stream().map(new CellNumbers(notebook)::addTo).toList();
    }

    /** The new text of each {@code output} fence that the run was to record. */
    public Map<OutputFence, String> recordedOutputs() {
        return fences.recorded();
    }

    /** The cells that ran. */
    public List<CellTranscript> cells() {
        return frontend.cells();
    }

    public Session session() {
        return session;
    }

    /** The notebook in nbformat 4, with the outputs of this run. A cell that was skipped keeps what it had. */
    public ObjectNode toJson() {
        ObjectNode json = notebook.toJson();
        Ipynb.complete(json);
        for (CellTranscript run : cells()) {
            ObjectNode cell = (ObjectNode) json.path("cells").path(run.cell().index());
            cell.put("execution_count", run.cell().number()).set("outputs", run.outputs());
        }
        return json;
    }

    @Override
    public void close() {
        session.close();
    }
}
