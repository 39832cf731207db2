package litmus.internal.engine;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import litmus.internal.advice.syntax.SyntaxAdvice;
import litmus.internal.definition.CellRunId;
import litmus.internal.replay.Outline;
import litmus.internal.session.Cell;
import litmus.internal.session.CellFailure;
import litmus.internal.session.TestQuery;
import litmus.internal.source.DamagedTests;
import litmus.internal.source.Part;
import litmus.internal.source.Problem;
import litmus.internal.source.Source;
import litmus.internal.source.SourceFault;
import litmus.internal.source.SourceSpan;
import litmus.internal.source.Splitter;
import litmus.internal.suite.CellTests;
import litmus.internal.workerclient.Cancellation;
import litmus.internal.workerclient.WorkerLost;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;
import litmus.session.Event;
import litmus.session.SessionOptions;
import org.jspecify.annotations.Nullable;

/** One run of a cell, from its text to its table. */
final class CellRun {
    private static final int MAX_CHARACTERS = 10_000_000;
    private static final int MAX_NESTING = 50;

    private final Engine engine;
    private final Cell cell;
    private final CellRunId origin;
    private final int number;
    private final ResultTables.Asked asked = new ResultTables.Asked(new ArrayList<>(), new ArrayList<>());
    private final Set<Source> sources = new HashSet<>();
    private final Set<SourceSpan> remarkedOn = new HashSet<>();
    private final CellPackage cellPackage = new CellPackage(this);
    private final CellTraces traces = new CellTraces(this);
    private @Nullable CellTests group;
    private Map<String, String> value = Map.of();
    private boolean isTestCell;
    private boolean reportsPoints;
    private boolean isRefreshing;
    private int nesting;
    /** The cell or file whose text is being evaluated. */
    private String sourceName;

    CellRun(Engine engine, Cell cell, CellRunId origin, int number) {
        this.number = number;
        this.engine = engine;
        this.cell = cell;
        this.origin = origin;
        this.sourceName = cell.start().sourceName();
    }

    /** Runs the cell, then the tests that it affects, and shows what came of both. */
    Optional<CellError> run() {
        Optional<CellError> error = runOwnText();
        CellTests own = group();
        Optional<CellError> afterwards = attempt(() -> {
            workspace().suite().end(own);
            engine.project().ifOpen().ifPresent(OpenProject::repeatTestsThatShareState);
            cancellation().check(Location.UNKNOWN);
            for (Failure stray : workspace().suite().lateFailures().takeStray()) {
                throw WorkerFaults.failedCheck(stray);
            }
        });
        Optional<CellError> ofTrace = attempt(() -> traces.end(error.isPresent()));
        engine.output().endCell();
        remarkOnCode();
        Optional<CellError> red = engine.tables()
                .show(workspace().suite(), own, cell, engine.tables().idFor(origin.serial()), asked);
        if (reportsPoints) {
            show(new Event.Value(
                    Map.of("text/plain", own.pointsEarned().stripTrailingZeros().toPlainString())));
        } else if (!value.isEmpty() && !isTestCell && error.isEmpty()) {
            // nbgrader takes the result of a cell for its points, so beside a verdict of the cell's the value is a
            // display.
            boolean hasVerdict = !own.tests().isEmpty() || !asked.results().isEmpty() || red.isPresent();
            show(hasVerdict ? new Event.Display(newDisplayId("value"), value, false) : new Event.Value(value));
        }
        return error.or(() -> afterwards).or(() -> red).or(() -> ofTrace);
    }

    /** Runs the cell and its own tests on behalf of {@code %refresh}, whose table then has the rows. */
    Optional<CellError> runToRefresh() {
        isRefreshing = true;
        Optional<CellError> error = runOwnText();
        Optional<CellError> afterwards = attempt(() -> workspace().suite().endOwn(group()));

        return error.or(() -> afterwards);
    }

    boolean isRefreshing() {
        return isRefreshing;
    }

    /** A refresh must not bring back a method or a class that another cell has replaced since. */
    boolean leavesAlone(Part definition) {
        Outline outline = workspace().state().outline();
        return isRefreshing
                && workspace().definitions().graph().idsNamed(definition.name()).stream()
                        .map(outline::declaredAt)
                        .anyMatch(at -> Outline.startOfCell(at) > outline.position()
                                && outline.isSameChapter(at, outline.position()));
    }

    /** Gives each test of a text that cannot be split a red row, and returns the failure to throw. */
    CellFailure unreadable(CellFailure failure, List<TestInfo> tests) {
        tests.forEach(test -> workspace().suite().declarer().addUnreached(test, failure.error(), Set.of(), group()));
        return failure;
    }

    private Optional<CellError> runOwnText() {
        engine.texts().note(cell.text(), cell.start(), cell.id().isPresent());
        Optional<CellError> error = attempt(() -> evaluate(cell.text(), cell.start()));
        List<String> kept = origin.cellId()
                .map(id -> workspace().definitions().orphan(id, origin.serial(), error.isPresent()))
                .orElse(List.of());
        remark(workspace().definitions().takeRemarks(origin));
        if (kept.isEmpty()) {
            return error;
        }
        return error.map(found -> found.withNote("Until this cell runs well, its earlier " + String.join(", ", kept)
                + (kept.size() == 1
                        ? " stays usable, and the tests that reach it"
                        : " stay usable, and the tests that reach them")
                + " are stale."));
    }

    /** The number that the cell has in its notebook, file or prompt. */
    int number() {
        return number;
    }

    CellPackage cellPackage() {
        return cellPackage;
    }

    CellTraces traces() {
        return traces;
    }

    CellRunId origin() {
        return origin;
    }

    Engine engine() {
        return engine;
    }

    Cell cell() {
        return cell;
    }

    SessionOptions options() {
        return engine.options();
    }

    void show(Event event) {
        engine.output().show(event);
    }

    /** Puts results in the cell's table. */
    void showResults(List<TestResult> results) {
        asked.results().addAll(results);
    }

    void showResults(List<TestResult> results, TestQuery query) {
        showResults(results);
        asked.queries().add(query);
    }

    Workspace workspace() {
        return engine.workspace();
    }

    Cancellation cancellation() {
        return engine.cancellation();
    }

    /** The cell's tests. Asking for them the first time removes those of its last run. */
    CellTests group() {
        if (group == null) {
            group = workspace().suite().declarer().begin(origin);
        }
        return group;
    }

    void setValue(Map<String, String> data) {
        value = data;
    }

    /** nbgrader would give full marks for such a cell's value. */
    void markAsTestCell(boolean withPoints) {
        isTestCell = true;
        reportsPoints |= withPoints;
    }

    void reset() {
        String before = cellPackage.name();
        engine.reset();
        // The rest of this cell has been read as code of that package.
        workspace().compiler().packages().setCurrent(before);
        cellPackage.enter();
        group = null;
    }

    /** Evaluates more text as part of this cell. */
    void evaluate(String text, Location start) {
        Location admitted = workspace()
                .workerClient()
                .isolation()
                .map(graded -> graded.admit(start))
                .orElse(start);
        String outer = sourceName;
        sourceName = admitted.sourceName();
        if (!sourceName.equals(outer)) {
            engine.texts().note(text, admitted, true);
        }
        try {
            cancellation().withoutInterrupts(() -> evaluate(cellPackage.sourceOf(text, admitted), Tags.NONE, false));
        } finally {
            sourceName = outer;
        }
    }

    /**
     * Evaluates a text whose tests all get these tags.
     *
     * @param isTestCell whether JUnit classes in it run too
     */
    void evaluate(Source source, Tags tags, boolean isTestCell) {
        if (source.text().length() > MAX_CHARACTERS) {
            throw CellFailure.usage(
                    "A cell may hold 10 MB, and this one holds more. Put data in a file and read it from there.",
                    source.locate(0));
        }
        noteSource(source);
        traces.beginIfAsked(source);
        List<Part> parts;
        try {
            parts = Splitter.split(source, workspace().definitions()::isDefined);
        } catch (SourceFault fault) {
            throw unreadable(Problem.failure(List.of(SyntaxAdvice.on(fault, source))), DamagedTests.in(source, tags));
        }
        group();
        String packageName = cellPackage.read(parts);
        if (!packageName.equals(source.packageName())) {
            evaluate(source.inPackage(packageName), tags, isTestCell);
            return;
        }
        if (++nesting > MAX_NESTING) {
            throw CellFailure.usage(
                    "Cells and files are loaded " + MAX_NESTING + " deep here. Does one load itself?",
                    source.locate(0));
        }
        try {
            new PartRunner(this, source, parts, tags, isTestCell).run();
        } finally {
            nesting--;
        }
    }

    /** Counts a text as this cell's own code. */
    void noteSource(Source source) {
        sources.add(source);
    }

    /** Points out what is legal but surely wrong in this cell's own code, as far as that has been compiled. */
    void remarkOnCode() {
        remark(workspace()
                .compiler()
                .remarks()
                .take(place -> sources.contains(place.source()) && remarkedOn.add(place)));
    }

    /** A display of its own, so that what the cell printed is the user's text alone. */
    void remark(List<String> lines) {
        if (!lines.isEmpty()) {
            show(new Event.Display(newDisplayId("remark"), Map.of("text/plain", String.join("\n", lines)), false));
        }
    }

    private static String newDisplayId(String kind) {
        return kind + "-" + Long.toHexString(System.nanoTime());
    }

    private Optional<CellError> attempt(Runnable work) {
        try {
            work.run();
            return Optional.empty();
        } catch (CellFailure failure) {
            return Optional.of(failure.error());
        } catch (WorkerLost lost) {
            String message = workspace().definitions().variables().explain(lost);
            return Optional.of(
                    cancellation().isCancelled()
                            ? cancellation()
                                    .failure(cell.start(), " " + message)
                                    .error()
                            : new CellError(CellError.Kind.EXIT, "Exit", message, cell.start(), List.of()));
        } catch (RuntimeException | LinkageError | AssertionError | VirtualMachineError e) {
            return Optional.of(HostFaults.of(e, cell.start()));
        }
    }
}
