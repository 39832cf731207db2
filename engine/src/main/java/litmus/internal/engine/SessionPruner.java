package litmus.internal.engine;

import static java.util.stream.Collectors.toSet;

import java.util.Set;
import java.util.stream.Stream;
import litmus.internal.journal.Journal;
import litmus.internal.replay.OldSteps;
import litmus.internal.session.Cell;
import litmus.internal.session.Definition;
import litmus.internal.session.Magic;
import litmus.internal.suite.TestHoldings;
import litmus.result.Location;

/**
 * Keeps a live session from growing with each edit. Between cells it lets go of old steps, classes and entries of the journal.
 * Each kind waits until it has grown by a share of its size, so the searches cost each cell the same in a session of any size.
 */
final class SessionPruner {
    /** Code that can always be unloaded is slower to link, so a session first keeps a few megabytes of code that cannot. */
    static final int MOST_STUCK = 500;

    private final Engine engine;

    SessionPruner(Engine engine) {
        this.engine = engine;
    }

    void pruneWhatIsDue() {
        if (oldSteps().areDue()) {
            oldSteps().removeUnneeded();
        }
        if (engine.workspace().workerClient().classes().areDueForPruning()) {
            pruneClasses(MOST_STUCK);
        }
        if (journal().isDueForPruning()) {
            pruneJournal(Journal.RECENT_RUNS);
        }
    }

    void pruneClasses(int mostStuck) {
        Workspace workspace = engine.workspace();
        workspace
                .definitions()
                .forgetUnusedClasses(Stream.concat(workspace.state().wrappers(), tests().wrappers()));
        workspace.workerClient().classes().tolerateStuck(mostStuck);
    }

    void pruneJournal(int recentRuns) {
        Workspace workspace = engine.workspace();
        Set<Long> moments = journal()
                .prune(
                        new Journal.InUse(
                                oldSteps().moments(),
                                tests().records(),
                                call -> engine.magics()
                                        .find(call.name())
                                        .map(Magic::effect)
                                        .orElse(Magic.Effect.ANY)),
                        recentRuns);
        tests().keepOnlyRunsAt(moments);
        workspace.results().keepOnly(moments, workspace.workerClient());
        Set<Cell> cells = Set.copyOf(journal().cells());
        engine.runner().keepInHistory(cells);
        workspace.state().outline().keepOnly(cells);
        // A class that is declared again unchanged is in a cell of which the journal need not know.
        Set<Integer> numbers = Stream.concat(
                        cells.stream().map(Cell::start),
                        engine.definitions().stream().map(Definition::location))
                .map(Location::cell)
                .collect(toSet());
        engine.texts().keepOnlyCells(numbers);
        engine.document().keepOnlyNumbered(numbers);
    }

    private TestHoldings tests() {
        return new TestHoldings(engine.workspace().suite());
    }

    private OldSteps oldSteps() {
        return engine.workspace().state().oldSteps();
    }

    private Journal journal() {
        return engine.workspace().definitions().journal();
    }
}
