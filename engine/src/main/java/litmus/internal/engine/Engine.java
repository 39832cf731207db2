package litmus.internal.engine;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import java.util.stream.Stream;
import litmus.internal.assist.Assistant;
import litmus.internal.coverage.CoverageSession;
import litmus.internal.journal.Journal;
import litmus.internal.journal.JournalEntry;
import litmus.internal.journal.ReplayRecord;
import litmus.internal.session.Cell;
import litmus.internal.session.CompileProblem;
import litmus.internal.session.Completeness;
import litmus.internal.session.Completions;
import litmus.internal.session.DebugSession;
import litmus.internal.session.Definition;
import litmus.internal.session.DocumentSession;
import litmus.internal.session.FollowingSession;
import litmus.internal.session.Frontend;
import litmus.internal.session.Magic;
import litmus.internal.session.MutationTesting;
import litmus.internal.session.Session;
import litmus.internal.session.SideRun;
import litmus.internal.session.TestPlan;
import litmus.internal.source.CompletenessCheck;
import litmus.internal.source.SourceTexts;
import litmus.internal.suite.TestEntry;
import litmus.internal.worker.Request;
import litmus.internal.workerclient.Cancellation;
import litmus.internal.workerclient.ClassPasses;
import litmus.internal.workerclient.Isolation;
import litmus.internal.workerclient.OutputLimiter;
import litmus.internal.workerclient.WorkerSupply;
import litmus.report.Reporter;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;
import litmus.session.SessionOptions;

/** The session that every front end uses. */
public final class Engine
        implements Session,
                CoverageSession.Owner,
                SideRun.Owner,
                MutationTesting.Owner,
                Journal.Owner,
                DocumentSession.Owner,
                FollowingSession.Owner,
                Isolation.Owner,
                DebugSession.Owner {
    private final SessionOptions options;
    private final WorkerSupply workers;
    private final OutputLimiter output;
    private final Cancellation cancellation = new Cancellation();
    private final Journal journal = new Journal();
    private final SourceTexts texts = new SourceTexts();
    private final SessionCoverage coverage = new SessionCoverage(this);
    private final MagicTable magics;
    private final DocumentFollower document = new DocumentFollower(this);
    private final ResultTables tables;
    private final Assistant assistant;
    private final ProjectFollower project;
    private final DebuggerSwitch debugger;
    private final SessionLibraries libraries;
    private final CellRunner runner;
    private final SessionPast past = new SessionPast();
    private final Queue<Runnable> closeActions = new ConcurrentLinkedQueue<>();
    private volatile Workspace workspace;
    private volatile boolean closed;

    private Engine(SessionOptions options, List<Magic> given, Frontend frontend, WorkerSupply workers) {
        this.workers = workers;
        this.options = options;
        this.output = new OutputLimiter(frontend);
        this.runner = new CellRunner(this, output, cancellation, journal);
        this.project = new ProjectFollower(this, frontend);
        this.debugger = new DebuggerSwitch(this, frontend);
        this.libraries = new SessionLibraries(
                options, entries -> workspace().definitions().setClassPath(entries));
        this.workspace = openWorkspace();
        this.magics = new MagicTable(given);
        this.tables = new ResultTables(output::show, document);
        this.assistant = new Assistant(
                () -> workspace.definitions().shell(),
                () -> workspace.compiler().packages(),
                magics::all);
    }

    /** Returns at once, while the worker starts. */
    public static Session open(SessionOptions options, List<Magic> magics, Frontend frontend) {
        return open(options, magics, frontend, WorkerSupply.OWN);
    }

    public static Session open(SessionOptions options, List<Magic> magics, Frontend frontend, WorkerSupply workers) {
        Engine engine = new Engine(options, magics, frontend, workers);
        SessionTicker.start(engine);
        return engine;
    }

    @Override
    public Optional<CellError> evaluate(Cell cell) {
        if (closed) {
            throw new IllegalStateException("The session is closed");
        }
        return runner.evaluate(cell);
    }

    @Override
    public void forgetCells(Collection<String> cellIds) {
        for (String id : cellIds) {
            workspace.forgetCell(id);
            tables.forget(id);
            document.forget(id);
            journal.add(new JournalEntry.CellDeleted(id));
        }
    }

    @Override
    public SessionCoverage coverage() {
        return coverage;
    }

    @Override
    public DocumentFollower document() {
        return document;
    }

    @Override
    public DebugSession startDebugger(DebugSession.Client client) {
        return debugger.start(client);
    }

    /** The text of each cell and loaded file that has run. */
    public SourceTexts texts() {
        return texts;
    }

    @Override
    public void isolate(Isolation isolation) {
        workspace.workerClient().isolate(isolation);
    }

    @Override
    public void interrupt() {
        cancellation.cancel(CellError.Kind.INTERRUPTED);
    }

    @Override
    public List<TestInfo> tests() {
        return Stream.concat(
                        workspace.suite().tests().stream().map(TestEntry::info),
                        runner.unrun().map(TestResult::test))
                .toList();
    }

    @Override
    public List<TestInfo> testsBefore(TestInfo test) {
        return workspace.suite().onRequest().testsBefore(test);
    }

    @Override
    public List<TestResult> results() {
        return past.resultsWith(workspace);
    }

    @Override
    public List<TestResult> run(TestPlan plan) {
        return runner.run(plan);
    }

    @Override
    public SideRun sideRun(Predicate<TestInfo> selection) {
        if (runner.running().isEmpty()) {
            cancellation.begin(Duration.ZERO);
        }
        return cancellation.withoutInterrupts(() -> new SessionSideRun(this, selection, workspace.workerClient()));
    }

    @Override
    public MutationTesting mutationTesting() {
        if (runner.running().isEmpty()) {
            cancellation.begin(Duration.ZERO);
        }
        return new SessionMutation(this);
    }

    @Override
    public void awaitThreads() {
        past.awaitThreads(workspace);
    }

    @Override
    public List<Journal.Dated> journal() {
        return journal.endingIn(workspace.suite().record());
    }

    @Override
    public List<Definition> definitions() {
        return workspace.definitions().describe();
    }

    @Override
    public List<CompileProblem> problemsIn(List<Cell> cells) {
        return workspace.definitions().problemsIn(cells);
    }

    @Override
    public List<String> remarks() {
        return workspace.compiler().remarks().shown();
    }

    @Override
    public Optional<String> valueOf(String variable) {
        return workspace.definitions().variables().show(variable);
    }

    @Override
    public Set<String> reporterNames() {
        return workspace.suite().reporters().names();
    }

    @Override
    public Optional<Reporter> reporter(String name) {
        return workspace.suite().reporters().named(name);
    }

    @Override
    public Completions complete(String text, int cursor) {
        return assistant.complete(text, cursor);
    }

    @Override
    public Optional<String> inspect(String text, int cursor) {
        return assistant.inspect(text, cursor);
    }

    @Override
    public Completeness completeness(String text) {
        return CompletenessCheck.of(text, workspace.definitions()::isDefined);
    }

    @Override
    public void close() {
        closed = true;
        interrupt();
        workspace.workerClient().close();
        project.close(runner.running().isEmpty());
        output.endCell();
        for (Runnable action = closeActions.poll(); action != null; action = closeActions.poll()) {
            action.run();
        }
        // From another thread, closing javac's files could pull them from under a compilation.
        if (runner.running().isEmpty()) {
            workspace.close();
        }
    }

    @Override
    public List<Definition> definitionsBeforeResets() {
        return past.definitions();
    }

    @Override
    public SessionOptions options() {
        return options;
    }

    /** The passes on this session's classes, until it is reset. */
    public ClassPasses passes() {
        return workspace.workerClient().passes();
    }

    Workspace workspace() {
        return workspace;
    }

    WorkerSupply workers() {
        return workers;
    }

    OutputLimiter output() {
        return output;
    }

    Cancellation cancellation() {
        return cancellation;
    }

    @Override
    public ProjectFollower project() {
        return project;
    }

    MagicTable magics() {
        return magics;
    }

    CellRunner runner() {
        return runner;
    }

    DebuggerSwitch debugger() {
        return debugger;
    }

    ResultTables tables() {
        return tables;
    }

    @Override
    public List<Path> classPath() {
        return Stream.concat(
                        project.ifOpen().stream().flatMap(open -> open.build().folders().stream()),
                        libraries.entries().stream())
                .toList();
    }

    SessionPast past() {
        return past;
    }

    SessionLibraries libraries() {
        return libraries;
    }

    boolean isClosed() {
        return closed;
    }

    void onClose(Runnable action) {
        closeActions.add(action);
    }

    void reset() {
        if (options.audience() == SessionOptions.Audience.HEADLESS) {
            past.retire(workspace);
            journal.add(workspace.suite().record());
        } else {
            journal.add(new JournalEntry.Closed(List.of(), ReplayRecord.NONE));
        }
        if (options.audience() == SessionOptions.Audience.NOTEBOOK) {
            tables.markOld();
        }

        coverage.endWorkspace();
        project.close(true);
        workspace.close();
        libraries.followReset(workspace.state().withdrawnFromClassPath());
        workspace = openWorkspace();
        coverage.beginWorkspace();
        debugger.followReset();
        document.startAfresh();
        runner.followReset();
    }

    private Workspace openWorkspace() {
        Workspace opened = Workspace.open(options, workers, libraries.entries(), output, cancellation, journal);
        opened.workerClient()
                .onTestsWanted(wanted -> runner.running()
                        .map(cell -> CTestRuns.run(wanted, cell))
                        .orElseGet(
                                () -> new Request.TestsRan(List.of(), "ctest_do works only while a cell is running.")));
        return opened;
    }
}
