package litmus.internal.engine;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import litmus.internal.build.ProjectChange;
import litmus.internal.build.SaveWatcher;
import litmus.internal.definition.CellRunId;
import litmus.internal.project.ProjectModel;
import litmus.internal.projecttest.ProjectTest;
import litmus.internal.session.FollowingSession;
import litmus.internal.session.Frontend;
import litmus.internal.suite.FileTests;
import litmus.internal.suite.TestSuite;
import litmus.result.Status;
import litmus.session.CellError;
import org.jspecify.annotations.Nullable;

/** Keeps a session's verdicts in step with the files of its project: before each cell, and between cells when one is saved. */
final class ProjectFollower implements FollowingSession {
    private static final long UPDATE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
    /** A resource that has changed this often while the same tests ran is their output, and no edit of the user's. */
    private static final int WRITES_OF_OUTPUT = 3;

    private final Engine engine;
    private final Frontend frontend;
    private final SaveReport report;
    /** By the class of the tests that were running, or an empty name for those of cells, and by the file. */
    private final Map<List<String>, Integer> writesDuringTests = new HashMap<>();

    private volatile @Nullable OpenProject project;
    private volatile @Nullable SaveWatcher watcher;
    /** Whether a change has concerned code of the cells that no test runs again. */
    private boolean needsCells;

    ProjectFollower(Engine engine, Frontend frontend) {
        this.engine = engine;
        this.frontend = frontend;
        this.report = new SaveReport(engine, frontend);
    }

    @Override
    public Optional<ProjectModel> model() {
        return ifOpen().flatMap(open -> open.build().model());
    }

    @Override
    public Set<Path> followedFiles() {
        return ifOpen().map(open -> open.build().scanner().known().keySet()).orElse(Set.of());
    }

    @Override
    public void watch(Runnable onSave) throws IOException {
        if (watcher == null) {
            watcher = new SaveWatcher(open().build().scanner(), onSave);
        }
    }

    @Override
    public boolean followSaves() {
        needsCells = true;
        engine.runner().betweenCells(() -> {
            needsCells = false;
            catchUp(change ->
                    needsCells = engine.workspace().state().plainSteps().reachOutsideTests(change.ids())
                            || (change.changesApi()
                                    && engine.workspace().definitions().mayRestOnRemovedCode(change)));
        });
        return !needsCells
                && !engine.coverage().hasOutdatedHitsInFiles()
                && (error().isPresent()
                        || engine.results().stream().noneMatch(result -> result.status() == Status.STALE));
    }

    @Override
    public Optional<CellError> error() {
        return ifOpen().flatMap(open -> open.build().graph().error());
    }

    Optional<OpenProject> ifOpen() {
        return Optional.ofNullable(project);
    }

    OpenProject open() throws IOException {
        OpenProject open = project;
        if (open == null) {
            open = new OpenProject(engine);
            engine.workspace().coverage().follow(open.build()::mainFiles);
            project = open;
        }
        return open;
    }

    SaveReport report() {
        return report;
    }

    /** Compiles for a magic that has just opened or loaded something. */
    void buildAndWatch() throws IOException {
        OpenProject open = open();
        open.takeInSaves(file -> false);
        Optional<Executor> whenIdle = frontend.whenIdle();
        if (whenIdle.isPresent()) {
            watch(() -> whenIdle.get().execute(() -> {
                if (open.equals(project)) {
                    engine.runner().betweenCells(this::catchUp);
                }
            }));
        }
    }

    /** Within a cell, whose own table then has the tests that this affects. */
    void takeInSaves(CellRun cell) {
        takeInSaves(file -> false).flatMap(change -> error()).ifPresent(error -> cell.remark(error.lines()));
    }

    /** Between cells: runs the tests that saved files affect, and shows what came of them. */
    void catchUp() {
        catchUp(change -> false);
    }

    /** @param isIdle false if another thread may be compiling */
    void close(boolean isIdle) {
        OpenProject open = project;
        SaveWatcher running = watcher;
        project = null;
        watcher = null;
        report.forgetOpened();
        try {
            if (running != null) {
                running.close();
            }
            if (open != null && isIdle) {
                open.close();
            } else if (open != null) {
                open.endProcesses();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void catchUp(Predicate<ProjectChange> givesUp) {
        OpenProject open = project;
        if (open == null) {
            return;
        }
        // A fresh run would give every chapter the new files.
        suite().absorbChanges();
        engine.workspace().state().outline().moveToTop();
        for (Optional<ProjectChange> change = takeInSaves(file -> false);
                change.isPresent() && !givesUp.test(change.get()); ) {
            report.showChange(
                    change.get(),
                    open.build(),
                    engine.workspace().definitions().takeRemarks(new CellRunId(Optional.empty(), -1)));
            change = runAffected(change.get(), open);
        }
    }

    /** Runs the cells' tests, and then the project's a class at a time. It gives way to a newer change, which it returns. */
    private Optional<ProjectChange> runAffected(ProjectChange change, OpenProject open) {
        FileTests rows = suite().declarer().fileTests();
        suite().review();
        suite().settle(test -> !test.followsFiles());
        boolean hasShown = report.showResults();
        Optional<ProjectChange> next = hasShown ? takeInSavesAfter("") : Optional.empty();
        long showAt = System.nanoTime();
        boolean isFirst = true;
        for (List<ProjectTest> ofClass : open.dueTestsInTurns(change.saved())) {
            if (next.isPresent()) {
                break;
            }
            suite().settle(rows.entriesOf(ofClass)::contains);
            if (isFirst || (!report.isPrinted() && System.nanoTime() - showAt > 0)) {
                hasShown |= report.showResults();
                showAt = System.nanoTime() + UPDATE_NANOS;
            }
            isFirst = false;
            next = takeInSavesAfter(ofClass.get(0).className());
        }
        if (next.isEmpty()) {
            open.repeatTestsThatShareState();
        }
        if (!report.showResults() && !hasShown && error().isEmpty()) {
            report.showNothingRan();
        }
        return next;
    }

    private Optional<ProjectChange> takeInSavesAfter(String testClass) {
        if (engine.cancellation().isCancelled()) {
            return Optional.empty();
        }
        Optional<ProjectChange> change =
                takeInSaves(file -> writesDuringTests.getOrDefault(List.of(testClass, file), 0) >= WRITES_OF_OUTPUT);
        change.ifPresent(found ->
                found.saved().forEach(file -> writesDuringTests.merge(List.of(testClass, file), 1, Integer::sum)));
        return change;
    }

    private Optional<ProjectChange> takeInSaves(Predicate<String> isOutput) {
        OpenProject open = project;
        try {
            // The code that is being graded must not change what was loaded for it.
            return open == null || engine.workspace().workerClient().isolation().isPresent()
                    ? Optional.empty()
                    : open.takeInSaves(isOutput);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private TestSuite suite() {
        return engine.workspace().suite();
    }
}
