package litmus.internal.workerclient;

import litmus.internal.worker.Request;
import org.jspecify.annotations.Nullable;

/**
 * A second worker with the session's classes and none of its values, for code that may wreck its JVM. It follows what the
 * session defines until it is closed.
 */
public final class WorkerTwin {
    private final WorkerClient original;
    private volatile @Nullable WorkerClient open;

    WorkerTwin(WorkerClient original) {
        this.original = original;
    }

    /** False in a graded session, whose code may run only in its guarded worker. */
    public boolean isAllowed() {
        return original.isolation().isEmpty() && !OutsideWorker.isInUse();
    }

    /** Opens one that shows no output. */
    public WorkerClient openSilent() {
        WorkerClient opened = original.newTwin(false);
        open = opened;
        return opened;
    }

    /** Opens one whose tests have the session's displays, input and passes. */
    public WorkerClient openForVerdicts() {
        WorkerClient opened = original.newTwin(true);
        opened.sendAtStart(original.passes()::forSession);
        opened.usedFiles().watchLike(original.usedFiles());
        open = opened;
        return opened;
    }

    public void close() {
        WorkerClient twin = open;
        open = null;
        if (twin != null) {
            twin.close();
        }
    }

    /** Passes on a request to the session's worker, if it changes the classes that the twin must have too. */
    void follow(Request request) {
        WorkerClient twin = open;
        if (twin == null) {
            return;
        }
        if (request instanceof Request.SetSubstitutes set && set.isForCopies()) {
            twin.sendAtStart(() -> set);
            twin.sendIfRunning(set);
        } else if (request instanceof Request.Define || request instanceof Request.MapSources) {
            twin.sendIfRunning(request);
        }
    }

    void tick() {
        WorkerClient twin = open;
        if (twin != null) {
            twin.tick();
        }
    }
}
