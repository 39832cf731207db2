package litmus.internal.jupyter;

import static java.util.Objects.requireNonNull;

import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import litmus.internal.debug.DebugReply;
import litmus.internal.session.DebugSession;
import org.jspecify.annotations.Nullable;

/** Publishes {@code debug_event}, from any thread. */
final class DebugEvents implements DebugSession.Client {
    private final IopubPublisher iopub;
    private final int thread;
    private final AtomicInteger lastNumber = new AtomicInteger();
    private volatile @Nullable JupyterRequest parent;

    DebugEvents(IopubPublisher iopub, int thread) {
        this.iopub = iopub;
        this.thread = thread;
    }

    void setParent(JupyterRequest request) {
        parent = request;
    }

    /** Events and responses are numbered together. */
    int nextNumber() {
        return lastNumber.incrementAndGet();
    }

    void publish(String event, Map<String, ?> body) {
        iopub.publish(
                requireNonNull(parent),
                "debug_event",
                Map.of("type", "event", "seq", nextNumber(), "event", event, "body", body));
    }

    @Override
    public String pathOfCell(String text) {
        return CellPaths.of(text);
    }

    @Override
    public void stopped(DebugReply.Stopped stop) {
        String reason = stop.reason().name().toLowerCase(Locale.ROOT);
        publish(
                "stopped",
                Map.of("reason", reason, "text", stop.description(), "threadId", thread, "allThreadsStopped", true));
    }

    @Override
    public void continued() {
        publish("continued", Map.of("threadId", thread, "allThreadsContinued", true));
    }
}
