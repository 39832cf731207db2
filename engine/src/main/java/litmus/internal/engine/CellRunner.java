package litmus.internal.engine;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import litmus.internal.definition.CellRunId;
import litmus.internal.document.UnrunTests;
import litmus.internal.journal.Journal;
import litmus.internal.journal.JournalEntry;
import litmus.internal.replay.CellNames;
import litmus.internal.replay.Outline;
import litmus.internal.session.Cell;
import litmus.internal.session.CellFailure;
import litmus.internal.session.Evaluation;
import litmus.internal.session.TestPlan;
import litmus.internal.source.Splitter;
import litmus.internal.suite.TestEntry;
import litmus.internal.workerclient.Cancellation;
import litmus.internal.workerclient.OutputLimiter;
import litmus.internal.workerclient.WorkerLost;
import litmus.result.Location;
import litmus.result.TestResult;
import litmus.session.CellError;
import litmus.session.Event;
import litmus.session.SessionOptions;
import org.jspecify.annotations.Nullable;

/** Runs a session's cells one at a time, and the work that is done between them. */
final class CellRunner {
    private final Engine engine;
    private final OutputLimiter output;
    private final Cancellation cancellation;
    private final Journal journal;
    private final List<Evaluation> history = new ArrayList<>();
    private final Map<String, Map<Integer, Integer>> cellNumbers = new HashMap<>();
    private volatile @Nullable CellRun running;
    private int serial;

    CellRunner(Engine engine, OutputLimiter output, Cancellation cancellation, Journal journal) {
        this.engine = engine;
        this.output = output;
        this.cancellation = cancellation;
        this.journal = journal;
    }

    Optional<CellRun> running() {
        return Optional.ofNullable(running);
    }

    List<Evaluation> history() {
        return List.copyOf(history);
    }

    void keepInHistory(Set<Cell> cells) {
        history.removeIf(evaluation -> !cells.contains(evaluation.cell()));
    }

    Optional<CellError> evaluate(Cell cell) {
        if (running != null) {
            throw new IllegalStateException("A cell is already running");
        }
        output.beginCell(Splitter.isTestCell(cell.text()));
        begin(engine.options().cellTimeout());
        guarded(engine.document()::catchUp);
        guarded(engine.project()::catchUp);
        if (engine.options().audience() != SessionOptions.Audience.HEADLESS) {
            workspace().workerClient().classes().reuseCache().begin(cell);
        }
        running = beginRun(cell, workspace().state().placeOf(cell), serial);
        try {
            Optional<CellError> error = running.run();
            guarded(engine.coverage()::catchUp);
            engine.document().ran(cell, error);
            journal.add(new JournalEntry.CellEnded(error));
            history.add(new Evaluation(cell, error));
            if (engine.options().audience() != SessionOptions.Audience.HEADLESS) {
                guarded(new SessionPruner(engine)::pruneWhatIsDue);
            }
            return error;
        } finally {
            running = null;
            cancellation.begin(Duration.ZERO);
            engine.debugger().betweenRuns();
        }
    }

    List<TestResult> run(TestPlan plan) {
        if (running == null) {
            begin(Duration.ZERO);
            guarded(engine.project()::catchUp);
            workspace().state().moveToEnd();
        }
        List<TestResult> results = new ArrayList<>(cancellation.withoutInterrupts(
                () -> workspace().suite().onRequest().run(plan)));
        unrun().filter(result -> plan.selection().test(result.test())).forEach(results::add);
        if (running == null) {
            workspace().suite().verdicts().startAfresh();
            output.endCell();
        }
        return results;
    }

    /** Runs again the cells that stale tests have named, up to the first that fails. False if no test has asked for anything. */
    boolean refresh(CellRun caller) {
        workspace().suite().absorbChanges();
        NavigableMap<Long, Cell> cells = workspace().suite().cellsToRefresh();
        List<TestEntry> awaiting = workspace().suite().awaitingRefresh();
        long position = workspace().state().outline().position();
        cells.remove(Outline.startOfCell(position));
        try {
            cells.forEach((start, cell) -> {
                // The cell may write over a file that a test above it needs.
                workspace().suite().settleFileUsersAbove(start);
                output.show(new Event.Notice("Running " + CellNames.withFirstLine(cell) + " again."));
                Optional<CellError> error = beginRun(cell, start, ++serial).runToRefresh();
                engine.document().ran(cell, error);
                journal.add(new JournalEntry.CellEnded(error));
                if (error.isPresent()) {
                    throw new CellFailure(error.get());
                }
            });
        } finally {
            workspace().suite().absorbChanges();
            workspace().state().resume(position, caller.cell());
            journal.add(new JournalEntry.CellBegan(caller.cell(), position));
        }
        workspace().suite().refreshInNewJvm(awaiting);
        workspace().suite().settleAll();
        if (!Collections.disjoint(
                cells.keySet(), workspace().suite().cellsToRefresh().keySet())) {
            output.show(
                    new Event.Notice(
                            "Some tests need these cells yet again. If another %refresh does not help, run %reset, and then all the cells."));
        }
        return !cells.isEmpty() || !awaiting.isEmpty();
    }

    /** Does work that may run tests, while no cell is running. */
    void betweenCells(Runnable work) {
        begin(Duration.ZERO);
        guarded(work);
        guarded(engine.coverage()::catchUp);
        output.endCell();
        cancellation.begin(Duration.ZERO);
    }

    /** A stale result for each test above the running cell that only the notebook holds. */
    Stream<TestResult> unrun() {
        return running == null
                ? Stream.empty()
                : engine.document().unrunAbove(running.cell()).stream().map(UnrunTests.Unrun::result);
    }

    /** Has the running cell go on in the workspace that its reset has made. */
    void followReset() {
        CellRun run = requireNonNull(running);
        workspace().state().beginCell(workspace().state().placeOf(run.cell()), run.cell());
        workspace()
                .suite()
                .verdicts()
                .beginTable(engine.tables().idFor(run.origin().serial()));
        history.clear();
    }

    /** For work that is no cell's own, so that its failure ends none. */
    private void guarded(Runnable work) {
        try {
            work.run();
        } catch (WorkerLost lost) {
            output.show(new Event.Notice(workspace().definitions().variables().explain(lost)));
        } catch (RuntimeException | LinkageError | AssertionError | VirtualMachineError e) {
            output.show(new Event.Notice(HostFaults.of(e, Location.UNKNOWN).message()));
        }
    }

    private CellRun beginRun(Cell cell, long start, int runSerial) {
        workspace().suite().absorbChanges();
        workspace().state().beginCell(start, cell);
        journal.add(new JournalEntry.CellBegan(cell, start));
        return new CellRun(engine, cell, new CellRunId(cell.id(), runSerial), numberOf(cell));
    }

    /** The cells of a Markdown file or a script are known only by their lines, and are counted here. */
    private int numberOf(Cell cell) {
        if (cell.start().cell() > 0) {
            return cell.start().cell();
        }
        Map<Integer, Integer> numbers = cellNumbers.computeIfAbsent(cell.start().file(), file -> new HashMap<>());
        int next = numbers.size() + 1;
        return numbers.computeIfAbsent(cell.start().line(), line -> next);
    }

    private void begin(Duration limit) {
        engine.debugger().betweenRuns();
        cancellation.begin(limit);
        workspace().suite().verdicts().beginTable(engine.tables().idFor(++serial));
        workspace()
                .workerClient()
                .checkAlive()
                .filter(lost -> engine.options().audience() == SessionOptions.Audience.HEADLESS)
                .ifPresent(engine.past()::noteLoss);
        workspace()
                .definitions()
                .variables()
                .noteLostValues()
                .ifPresent(loss ->
                        output.show(new Event.Notice("The JVM that runs the code ended, and was replaced. " + loss)));
    }

    private Workspace workspace() {
        return engine.workspace();
    }
}
