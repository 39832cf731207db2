package litmus.internal.jupyter;

import java.util.Map;
import java.util.concurrent.locks.Lock;

/** Reads one socket for ever, and answers each request between a busy and an idle status. */
final class ChannelLoop implements Runnable {
    /** Gives the content of the reply. A message that is no request, such as one on a comm, gets none. */
    interface Handler {
        Map<String, ?> answer(JupyterRequest request);
    }

    private final Channel channel;
    private final RequestQueue requests;
    private final IopubPublisher iopub;
    private final Map<String, Handler> handlers;
    private final Lock turn;
    private final Runnable afterShutdown;

    /** @param turn is held while a request is answered */
    ChannelLoop(
            Channel channel,
            RequestQueue requests,
            IopubPublisher iopub,
            Map<String, Handler> handlers,
            Lock turn,
            Runnable afterShutdown) {
        this.turn = turn;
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
            turn.lock();
            try {
                handle(request);
            } catch (RuntimeException | Error e) {
                KernelLog.fault(e);
            } finally {
                turn.unlock();
            }
            iopub.status(request, "idle");
            if (request.type().equals("shutdown_request")) {
                afterShutdown.run();
            }
        }
    }

    private void handle(JupyterRequest request) {
        Handler handler = handlers.get(request.type());
        if (handler != null && request.type().endsWith("_request")) {
            channel.answer(request, request.type().replace("_request", "_reply"), reply(handler, request));
        } else if (handler != null) {
            handler.answer(request);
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
