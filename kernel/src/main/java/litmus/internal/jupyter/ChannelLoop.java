package litmus.internal.jupyter;

import java.util.Map;

/** Reads one socket for ever, and answers each request between a busy and an idle status. */
final class ChannelLoop implements Runnable {
    /** Gives the content of the reply. */
    interface Handler {
        Map<String, ?> answer(JupyterRequest request);
    }

    private final Channel channel;
    private final RequestQueue requests;
    private final IopubPublisher iopub;
    private final Map<String, Handler> handlers;
    private final Runnable afterShutdown;

    ChannelLoop(
            Channel channel,
            RequestQueue requests,
            IopubPublisher iopub,
            Map<String, Handler> handlers,
            Runnable afterShutdown) {
        this.channel = channel;
        this.requests = requests;
        this.iopub = iopub;
        this.handlers = handlers;
        this.afterShutdown = afterShutdown;
    }

    @Override
    public void run() {
        while (true) {
            JupyterRequest request = requests.take();
            iopub.status(request, "busy");
            try {
                handle(request);
            } catch (RuntimeException | Error e) {
                KernelLog.fault(e);
            }
            iopub.status(request, "idle");
            if (request.type().equals("shutdown_request")) {
                afterShutdown.run();
            }
        }
    }

    private void handle(JupyterRequest request) {
        Handler handler = handlers.get(request.type());
        if (handler != null) {
            channel.answer(request, request.type().replace("_request", "_reply"), reply(handler, request));
        } else if (request.type().equals("comm_open")) {
            // There are no comm targets, and the protocol asks that an unknown one be closed at once.
            iopub.publish(request, "comm_close", Map.of("comm_id", request.text("comm_id"), "data", Map.of()));
        }
    }

    private static Map<String, ?> reply(Handler handler, JupyterRequest request) {
        try {
            return handler.answer(request);
        } catch (RuntimeException | Error e) {
            return ErrorMessages.reply(ErrorMessages.of(e));
        }
    }
}
