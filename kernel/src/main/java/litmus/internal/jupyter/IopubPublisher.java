package litmus.internal.jupyter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;

/** The iopub socket, which any thread may use. */
final class IopubPublisher {
    // A front end connects each socket on a timer of its own, so a request can come before its subscription.
    private static final int SUBSCRIPTION_MILLIS = 500;

    private final Channel channel;
    private boolean hasWaited;

    IopubPublisher(Channel channel) {
        this.channel = channel;
    }

    synchronized void publish(JupyterRequest parent, String type, Map<String, ?> content) {
        if (!hasWaited) {
            hasWaited = true;
            channel.frames(SUBSCRIPTION_MILLIS);
        }
        channel.sendMessage(Channel.message(List.of(type.getBytes(UTF_8)), parent.header(), type, content));
    }

    void status(JupyterRequest parent, String state) {
        publish(parent, "status", Map.of("execution_state", state));
    }
}
