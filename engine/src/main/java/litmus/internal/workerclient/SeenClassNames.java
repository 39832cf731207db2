package litmus.internal.workerclient;

import litmus.internal.link.JdkPatches;
import litmus.internal.worker.Request;

/**
 * Asks the worker whether some code has seen a class under another name than in a fresh run, such as {@code Gear$version2}. That
 * costs time, so it begins only with the first class that has such a name.
 */
public final class SeenClassNames {
    private final WorkerClient worker;
    private boolean mayHaveOtherNames;
    private int watchedGeneration = -1;

    SeenClassNames(WorkerClient worker) {
        this.worker = worker;
    }

    /** Whether this code has learnt such a name since it was last asked about. */
    public boolean sawOtherName(Request.EntryPoint code) {
        return watchedGeneration == worker.generation()
                && !worker.askForLines(id -> new Request.TakeOtherNames(id, code))
                        .isEmpty();
    }

    void typeDeclaredAgain() {
        mayHaveOtherNames = true;
    }

    /** A graded worker has patches of its own in the same classes. */
    void beforeRun() {
        if (mayHaveOtherNames
                && watchedGeneration != worker.generation()
                && worker.isolation().isEmpty()) {
            mayHaveOtherNames = false;
            if (!worker.askForLines(Request.ListMisnamedTypes::new).isEmpty()) {
                watchedGeneration = worker.generation();
                worker.send(new Request.WatchOtherNames());
                worker.send(new Request.PatchJdk(JdkPatches.forNameUses()));
            }
        }
    }
}
