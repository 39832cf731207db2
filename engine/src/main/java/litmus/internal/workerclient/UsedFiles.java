package litmus.internal.workerclient;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import litmus.internal.compile.StateUse;
import litmus.internal.compile.Usage;
import litmus.internal.link.JdkPatches;
import litmus.internal.worker.FileUses;
import litmus.internal.worker.OtherNameWatcher;
import litmus.internal.worker.Request;

/**
 * Asks the worker which files some code has used, and whether it has seen a class under another name. That costs time, so it begins
 * only with the first code that may write a file, or the first class that has such a name.
 */
public final class UsedFiles {
    private final WorkerClient worker;
    private boolean isWanted;
    private int watchedGeneration = -1;
    private boolean mayHaveOtherNames;
    private int namesWatchedGeneration = -1;
    private final Set<Request.EntryPoint> sawOtherNames = new HashSet<>();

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
        return watchedGeneration == worker.generation() ? take(code) : Set.of();
    }

    /** Whether this code has learnt a name such as {@code Gear$version2} since it was last asked. Ask for its files first. */
    public boolean sawOtherName(Request.EntryPoint code) {
        if (namesWatchedGeneration == worker.generation()) {
            var unused = take(code);
        }
        return sawOtherNames.remove(code);
    }

    void typeDeclaredAgain() {
        mayHaveOtherNames = true;
    }

    private Set<String> take(Request.EntryPoint code) {
        Set<String> names = new HashSet<>(worker.askForLines(id -> new Request.TakeUsedFiles(id, code)));
        if (names.remove(OtherNameWatcher.OTHER_NAME)) {
            sawOtherNames.add(code);
        }
        return Set.copyOf(names);
    }

    void watchLike(UsedFiles other) {
        isWanted = other.isWanted;
    }

    /** A graded worker has patches of its own in those classes. */
    void beforeRun() {
        if (mayHaveOtherNames
                && namesWatchedGeneration != worker.generation()
                && worker.isolation().isEmpty()) {
            mayHaveOtherNames = false;
            if (!worker.askForLines(Request.ListMisnamedTypes::new).isEmpty()) {
                namesWatchedGeneration = worker.generation();
                worker.send(new Request.WatchFiles());
                worker.send(new Request.PatchJdk(JdkPatches.forNameUses()));
            }
        }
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
