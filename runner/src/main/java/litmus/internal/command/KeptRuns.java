package litmus.internal.command;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import litmus.internal.file.FileFault;
import litmus.internal.headless.NotebookRun;
import litmus.internal.session.FollowingSession;

/** The runs that {@code --watch} keeps open because they have a project, so that a save costs only the tests that it affects. */
final class KeptRuns implements AutoCloseable {
    private final Map<Path, NotebookRun> runs = new ConcurrentHashMap<>();
    private final Semaphore saves = new Semaphore(0);
    private final Terminal terminal;
    private final boolean isWatching;
    private Set<Path> changed = Set.of();

    KeptRuns(boolean isWatching, Terminal terminal) {
        this.isWatching = isWatching;
        this.terminal = terminal;
    }

    /** Says whether a file of a project was saved within this time. */
    boolean awaitSave(long millis) throws InterruptedException {
        return saves.tryAcquire(millis, TimeUnit.MILLISECONDS);
    }

    /** @param changedFiles those of the watched files that differ from the last round's */
    void beginRound(Set<Path> changedFiles) {
        saves.drainPermits();
        changed = changedFiles.stream()
                .map(file -> file.toAbsolutePath().normalize())
                .collect(toSet());
    }

    boolean holds(Path file) {
        return runs.containsKey(file);
    }

    /** The file's last run, brought up to date, if no more than its project has changed. */
    Optional<NotebookRun> follow(Path file) {
        NotebookRun run = runs.remove(file);
        if (run == null) {
            return Optional.empty();
        }
        FollowingSession project = FollowingSession.of(run.session());
        Set<Path> others = new HashSet<>(changed);
        others.removeAll(project.followedFiles());
        boolean mayFollow = run.canFollowSaves()
                && !changed.contains(file.toAbsolutePath().normalize())
                && others.stream().allMatch(other -> other.toString().endsWith(".java"));
        if (mayFollow && run.followSaves() && project.followedFiles().containsAll(others)) {
            project.error().ifPresent(error -> terminal.tell(String.join("\n", error.lines())));
            return Optional.of(run);
        }
        run.close();
        return Optional.empty();
    }

    /** Takes over a run whose project is to be watched, and says whether it did. */
    boolean keep(Path file, NotebookRun run) {
        FollowingSession project = FollowingSession.of(run.session());
        if (!isWatching || project.followedFiles().isEmpty()) {
            return false;
        }
        try {
            project.watch(saves::release);
        } catch (IOException e) {
            terminal.tell("cannot watch the project of " + file + ": " + FileFault.explain(e));
            return false;
        }
        runs.put(file, run);
        return true;
    }

    /** Lets go of the files that are no longer among the tests. */
    void retain(Set<Path> files) {
        runs.keySet().stream()
                .filter(file -> !files.contains(file))
                .toList()
                .forEach(file -> requireNonNull(runs.remove(file)).close());
    }

    @Override
    public void close() {
        retain(Set.of());
    }
}
