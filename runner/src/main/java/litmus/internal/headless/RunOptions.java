package litmus.internal.headless;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import litmus.internal.select.Order;
import litmus.internal.select.Selection;
import litmus.internal.setup.EnvironmentSettings;
import litmus.internal.workerclient.WorkerSupply;
import litmus.session.SessionOptions;

/**
 * How to run a notebook.
 *
 * @param parallel each test on its own thread
 * @param fork each test in its own session, over freshly run cells
 * @param outputs if present, each cell's saved output is a test too, compared through these masks
 * @param records whether the fences of expected output that do not hold get a new text
 * @param measuresCoverage whether the code that each test runs is noted
 * @param session changes each session's options, after the run has set its own
 * @param progress is told, from any thread, what is running
 */
public record RunOptions(
        Selection selection,
        Order order,
        boolean parallel,
        boolean fork,
        Optional<OutputMasks> outputs,
        boolean records,
        boolean measuresCoverage,
        Consumer<SessionOptions.Builder> session,
        Consumer<String> progress,
        WorkerSupply workers) {

    /** Every test that is not hidden, when it is declared. */
    public static final RunOptions DEFAULT = new RunOptions(
            Selection.DEFAULT,
            Order.SOURCE,
            false,
            false,
            Optional.empty(),
            false,
            false,
            builder -> {},
            step -> {},
            WorkerSupply.OWN);

    private static final Duration CELL_TIMEOUT = Duration.ofMinutes(10);

    public RunOptions withSelection(Selection selection) {
        return new RunOptions(
                selection, order, parallel, fork, outputs, records, measuresCoverage, session, progress, workers);
    }

    public RunOptions withOrder(Order order) {
        return new RunOptions(
                selection, order, parallel, fork, outputs, records, measuresCoverage, session, progress, workers);
    }

    /** Adds a change to each session's options. */
    public RunOptions withSession(Consumer<SessionOptions.Builder> change) {
        return new RunOptions(
                selection,
                order,
                parallel,
                fork,
                outputs,
                records,
                measuresCoverage,
                session.andThen(change),
                progress,
                workers);
    }

    public RunOptions withProgress(Consumer<String> progress) {
        return new RunOptions(
                selection, order, parallel, fork, outputs, records, measuresCoverage, session, progress, workers);
    }

    public RunOptions withWorkers(WorkerSupply workers) {
        return new RunOptions(
                selection, order, parallel, fork, outputs, records, measuresCoverage, session, progress, workers);
    }

    /** Whether the plain cells run first, and the tests after them. */
    boolean defers() {
        return fork || parallel || !order.isSource();
    }

    /** The options of a session for a file in this folder. */
    public SessionOptions.Builder sessionIn(Path folder) {
        SessionOptions.Builder builder = SessionOptions.builder()
                .directory(folder)
                .audience(SessionOptions.Audience.HEADLESS)
                .mode(defers() ? SessionOptions.Mode.DEFERRED : SessionOptions.Mode.EAGER)
                .selection(selection)
                .cellTimeout(EnvironmentSettings.fromEnvironment().cellTimeout().orElse(CELL_TIMEOUT));
        session.accept(builder);
        return builder;
    }
}
