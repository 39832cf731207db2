package litmus.engine;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.definition.Origin;
import litmus.journal.Fact;
import litmus.remote.Cancellation;
import litmus.remote.WorkerLost;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Tags;
import litmus.result.TestResult;
import litmus.session.Cell;
import litmus.session.CellError;
import litmus.session.CellFailure;
import litmus.session.Evaluation;
import litmus.session.Event;
import litmus.session.HostTest;
import litmus.session.Magic;
import litmus.session.MagicCall;
import litmus.session.MagicContext;
import litmus.session.Session;
import litmus.session.SessionOptions;
import litmus.source.Part;
import litmus.source.Problem;
import litmus.source.Source;
import litmus.source.SourceFault;
import litmus.source.Splitter;
import litmus.source.Token;
import litmus.source.Tokens;
import litmus.suite.Group;
import org.jspecify.annotations.Nullable;

/** One run of a cell, which is also what the cell's magics see. */
final class CellRun implements MagicContext {
    private static final int MAX_CHARACTERS = 10_000_000;
    private static final int MAX_NESTING = 50;

    private final Engine engine;
    private final Cell cell;
    private final Origin origin;
    private final List<TestResult> shown = new ArrayList<>();
    private @Nullable Group group;
    private Map<String, String> value = Map.of();
    private @Nullable List<String> yielded;
    private boolean isTestCell;
    private boolean reportsPoints;
    private int nesting;

    CellRun(Engine engine, Cell cell, Origin origin) {
        this.engine = engine;
        this.cell = cell;
        this.origin = origin;
    }

    /** Runs the cell, then the tests that it affects, and shows what came of both. */
    Optional<CellError> run() {
        Optional<CellError> error = attempt(() -> {
            evaluate(cell.text(), cell.start());
            group();
            origin.cellId().ifPresent(id -> workspace().definitions().orphan(id, origin.serial()));
        });
        remark(workspace().definitions().takeRemarks(origin));
        // A cell that could not even be split has replaced nothing, so it gets a group that is no cell's.
        Group own = group != null ? group : workspace().suite().begin(new Origin(Optional.empty(), origin.serial()));
        Optional<CellError> afterwards = attempt(() -> {
            workspace().suite().end(own);
            cancellation().check(Location.UNKNOWN);
            for (Failure stray : workspace().suite().takeStrayFailures()) {
                throw Faults.failedCheck(stray);
            }
        });
        engine.output().endCell();
        Tables.Shown table = engine.tables().show(workspace().suite().verdicts(), own, origin, shown);
        if (reportsPoints) {
            show(new Event.Value(
                    Map.of("text/plain", own.pointsEarned().stripTrailingZeros().toPlainString())));
        } else if (!value.isEmpty() && !isTestCell && !table.hasRows() && error.isEmpty()) {
            show(new Event.Value(value));
        }
        return error.or(() -> afterwards).or(table::error);
    }

    Origin origin() {
        return origin;
    }

    Workspace workspace() {
        return engine.workspace();
    }

    Cancellation cancellation() {
        return engine.cancellation();
    }

    /** The cell's tests. Asking for them the first time removes those of its last run. */
    Group group() {
        if (group == null) {
            group = workspace().suite().begin(origin);
        }
        return group;
    }

    void setValue(Map<String, String> data) {
        value = data;
    }

    /** nbgrader would give full marks for such a cell's value. */
    void markAsTestCell() {
        isTestCell = true;
    }

    void reportPoints() {
        reportsPoints = true;
    }

    void reset() {
        engine.reset();
        group = null;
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
        List<Part> parts;
        try {
            parts = Splitter.split(source, workspace().definitions()::isDefined);
        } catch (SourceFault fault) {
            throw Problem.failure(List.of(fault.in(source)));
        }
        group();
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

    void runMagic(Part part) {
        MagicCall call = part.magic().orElseThrow();
        boolean listing = options().mode() == SessionOptions.Mode.LIST;
        Optional<Magic> magic = engine.magics().find(call.name());
        if (listing && magic.filter(Magic::declaresTests).isEmpty()) {
            return;
        }
        Magic known = magic.orElseThrow(() -> call.failure(engine.magics().unknown(call.name())));
        yielded = null;
        workspace().definitions().journal().add(new Fact.Called(call));
        try {
            if (known instanceof EngineMagic own) {
                own.run(call, this);
            } else {
                cancellation().interruptibly(() -> {
                    known.run(call, this);
                    return call;
                });
            }
        } catch (IOException | InterruptedException | UncheckedIOException e) {
            cancellation().check(call.location());
            throw call.failure(call.name() + " failed: " + e);
        }
        cancellation().check(call.location());
        if (part.tokens().size() > 1) {
            assignYielded(part.tokens().subList(0, part.tokens().size() - 1), call);
        }
    }

    /** A display of its own, so that what the cell printed is the user's text alone. */
    void remark(List<String> lines) {
        if (!lines.isEmpty()) {
            String id = "remark-" + Long.toHexString(System.nanoTime());
            show(new Event.Display(id, Map.of("text/plain", String.join("\n", lines)), false));
        }
    }

    private void assignYielded(List<Token> target, MagicCall call) {
        List<String> strings = yielded;
        if (strings == null) {
            throw call.failure(call.name() + " has no value to assign. Put it on a line of its own.");
        }
        boolean undeclared = target.size() == 2
                && !workspace().definitions().isDefined(target.get(0).text());
        String list = strings.stream().map(Tokens::quote).collect(joining(", ", " java.util.List.<String>of(", ");"));
        evaluate((undeclared ? "var " : "") + Tokens.text(target) + list, call.location());
    }

    private Optional<CellError> attempt(Runnable work) {
        try {
            work.run();
            return Optional.empty();
        } catch (CellFailure failure) {
            return Optional.of(failure.error());
        } catch (WorkerLost lost) {
            String message = lost.getMessage() + " "
                    + workspace().definitions().variables().noteLoss().orElse("");
            return Optional.of(
                    cancellation().isCancelled()
                            ? cancellation()
                                    .failure(cell.start(), " " + message)
                                    .error()
                            : new CellError(CellError.Kind.EXIT, "Exit", message, cell.start(), List.of()));
        } catch (RuntimeException | LinkageError | AssertionError | VirtualMachineError e) {
            // javac itself gives up on some texts, such as an expression nested thousands deep.
            String message = "The compiler could not handle this cell (" + e + "). The session goes on.";
            return Optional.of(new CellError(CellError.Kind.COMPILE, "CompileError", message, cell.start(), List.of()));
        }
    }

    @Override
    public Session session() {
        return engine;
    }

    @Override
    public SessionOptions options() {
        return engine.options();
    }

    @Override
    public Cell cell() {
        return cell;
    }

    @Override
    public List<Magic> magics() {
        return engine.magics().all();
    }

    @Override
    public List<Evaluation> history() {
        return engine.history();
    }

    @Override
    public void show(Event event) {
        engine.output().show(event);
    }

    @Override
    public void evaluate(String text, Location start) {
        cancellation().shielded(() -> evaluate(new Source(text, start), Tags.NONE, false));
    }

    @Override
    public void yieldStrings(List<String> strings) {
        yielded = List.copyOf(strings);
    }

    @Override
    public List<Path> classPath() {
        return engine.classPath();
    }

    @Override
    public void addToClassPath(List<Path> entries) {
        cancellation().shielded(() -> engine.addToClassPath(entries));
    }

    @Override
    public void addClassesUntilReset(Path folder) {
        addToClassPath(List.of(folder));
        engine.removeAtReset(folder);
    }

    @Override
    public void declare(List<HostTest> tests) {
        tests.forEach(test -> workspace().suite().add(test, group()));
        cancellation().shielded(() -> workspace().suite().runNew(group()));
    }

    @Override
    public void showResults(List<TestResult> results) {
        shown.addAll(results);
    }

    @Override
    public void onClose(Runnable action) {
        engine.onClose(action);
    }
}
