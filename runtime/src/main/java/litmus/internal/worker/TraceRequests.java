package litmus.internal.worker;

import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import litmus.internal.trace.Tracer;

/** Starts and finishes traces. A test may be traced while its cell is, so they nest. */
final class TraceRequests {
    private final Outbox outbox;
    private final Deque<Tracer> running = new ArrayDeque<>();

    TraceRequests(Outbox outbox) {
        this.outbox = outbox;
    }

    void serve(Request.ForTrace request, CellLoader loader) {
        if (request instanceof Request.BeginTrace begin) {
            List<Field> variables = new ArrayList<>();
            for (Request.HeldVariable variable : begin.variables()) {
                try {
                    variables.add(loader.variable(variable.owner(), variable.name()));
                } catch (ReflectiveOperationException | LinkageError unusable) {
                    // The cell will say so itself, when it comes to use the variable.
                }
            }
            running.push(Tracer.start(begin.target(), variables, () -> FreshCopy.replayingOnThisThread() != null));
        } else if (request instanceof Request.EndTrace end) {
            outbox.post(new Reply.Traced(
                    end.id(), Optional.ofNullable(running.poll()).map(Tracer::finish)));
        }
    }
}
