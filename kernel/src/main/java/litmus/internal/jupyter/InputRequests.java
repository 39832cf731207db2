package litmus.internal.jupyter;

import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.zeromq.ZMQException;

/** Input from the front end that sent {@code request}. */
record InputRequests(Channel stdin, JupyterRequest request) {
    private static final int POLL_MILLIS = 20;
    // What a console sends for Ctrl-D.
    private static final String END_OF_INPUT = "\u0004";

    Optional<String> readLine(String prompt, BooleanSupplier cancelled) {
        while (stdin.next(0).isPresent()) {
            KernelLog.warn("Dropped the answer to a prompt that had been interrupted");
        }
        boolean hasAsked = false;
        while (!cancelled.getAsBoolean()) {
            hasAsked = hasAsked || ask(prompt);
            Optional<String> line = stdin.next(POLL_MILLIS)
                    .filter(reply -> reply.type().equals("input_reply"))
                    .flatMap(reply -> JupyterRequest.field(reply.content(), "value"))
                    .map(value -> value.isJsonPrimitive() ? value.getAsString() : null);
            if (line.isPresent()) {
                return line.filter(text -> !text.equals(END_OF_INPUT));
            }
        }
        return Optional.empty();
    }

    private boolean ask(String prompt) {
        try {
            stdin.answer(request, "input_request", Map.of("prompt", prompt, "password", false));
            return true;
        } catch (ZMQException notConnectedYet) {
            return false;
        }
    }
}
