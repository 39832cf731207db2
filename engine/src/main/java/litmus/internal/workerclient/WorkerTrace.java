package litmus.internal.workerclient;

import java.util.Optional;
import java.util.Set;
import litmus.internal.trace.Trace;
import litmus.internal.worker.Reply;
import litmus.internal.worker.Request;

/** A recording that is under way in one worker. */
public final class WorkerTrace {
    private final WorkerClient worker;
    private final int generation;

    /** The classes must have their step probes by the time they run. */
    public WorkerTrace(WorkerClient worker, Request.BeginTrace begin) {
        this.worker = worker;
        this.generation = worker.generation();
        worker.send(begin);
    }

    /** Empty if the worker has gone meanwhile, and the recording with it. */
    public Optional<Trace> finish() {
        if (worker.generation() != generation) {
            return Optional.empty();
        }
        int id = worker.newId();
        worker.send(new Request.EndTrace(id));
        return ((Reply.Traced) worker.await(Set.of(id), () -> {})).trace();
    }
}
