package litmus.internal.jupyter;

import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;

/** The requests of one socket, in order, with a way to abort those that wait behind a failed cell. */
final class Inbox {
    // "Run all" sends its cells in one burst, and the first can fail before the last has arrived.
    private static final int BURST_GAP_MILLIS = 50;

    private final Channel channel;
    private final Queue<JupyterRequest> behindFailure = new ArrayDeque<>();
    private boolean wasBehindFailure;

    Inbox(Channel channel) {
        this.channel = channel;
    }

    JupyterRequest take() {
        wasBehindFailure = !behindFailure.isEmpty();
        return wasBehindFailure
                ? behindFailure.remove()
                : channel.next(Channel.FOREVER).orElseThrow();
    }

    /** Whether the request last taken had been sent before an earlier cell failed. */
    boolean wasBehindFailure() {
        return wasBehindFailure;
    }

    /** Call this before the front end hears of the failure, so that what it sends in answer is not aborted. */
    void noteFailure() {
        Optional<JupyterRequest> queued = channel.next(BURST_GAP_MILLIS);
        while (queued.isPresent()) {
            behindFailure.add(queued.get());
            queued = channel.next(BURST_GAP_MILLIS);
        }
    }
}
