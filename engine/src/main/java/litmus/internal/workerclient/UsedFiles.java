package litmus.internal.workerclient;

import java.util.Map;
import java.util.Set;
import litmus.internal.compile.StateUse;
import litmus.internal.compile.Usage;
import litmus.internal.link.JdkPatches;
import litmus.internal.worker.FileUses;
import litmus.internal.worker.Request;

/** Asks the worker which files some code has used. That costs time, so it begins only with the first code that may write one. */
public final class UsedFiles {
    private final WorkerClient worker;
    private boolean isWanted;
    private int watchedGeneration = -1;

    UsedFiles(WorkerClient worker) {
        this.worker = worker;
    }

    /** Call this before code with this usage runs. */
    public void watchFor(Usage usage) {
        isWanted |= usage.state().has(StateUse.Trait.WRITES_FILES);
    }

    public void watch() {
        isWanted = true;
    }

    /** The names of the files that this code has used since it was last asked about. */
    public Set<String> of(Request.EntryPoint code) {
        return watchedGeneration == worker.generation()
                ? Set.copyOf(worker.askForLines(id -> new Request.TakeUsedFiles(id, code)))
                : Set.of();
    }

    void watchLike(UsedFiles other) {
        isWanted = other.isWanted;
    }

    /** A graded worker has patches of its own in those classes. */
    void beforeRun() {
        if (isWanted
                && watchedGeneration != worker.generation()
                && worker.isolation().isEmpty()) {
            watchedGeneration = worker.generation();
            worker.send(new Request.WatchFiles());
            worker.send(
                    new Request.PatchJdk(worker.areEffectsGuarded() ? JdkPatches.forEffects(patches()) : patches()));
        }
    }

    /** The guard on effects rewrites the same classes, and neither may undo the other. */
    Map<String, byte[]> patches() {
        return watchedGeneration == worker.generation() ? JdkPatches.forFileUses(FileUses.class) : Map.of();
    }
}
