package litmus.internal.jupyter;

import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Reads one socket for ever, and answers each request between a busy and an idle status. */
final class ChannelLoop implements Runnable {
    /** Gives the content of the reply. A message that is no request, such as one on a comm, gets none. */
    interface Handler {
        Map<String, ?> answer(JupyterRequest request);
    }

    /** A handler that may take long. Its requests are answered in order on another thread, while this loop serves the rest. */
    interface SlowHandler extends Handler {}

    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private final Channel channel;
    private final RequestQueue requests;
    private final IopubPublisher iopub;
    private final Map<String, Handler> handlers;
    private final Lock turn;
    private final Runnable afterShutdown;
    /** The requests that {@link #aside} is answering, oldest first. Only this loop's thread may send their replies. */
    private final Queue<Map.Entry<JupyterRequest, CompletableFuture<Map<String, ?>>>> unanswered = new ArrayDeque<>();

    private @Nullable Executor aside;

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
            sendSlowReplies();
            JupyterRequest request = requests.take();
            iopub.status(request, "busy");
            if (handlers.get(request.type()) instanceof SlowHandler slow) {
                unanswered.add(Map.entry(request, CompletableFuture.supplyAsync(() -> reply(slow, request), aside())));
                continue;
            }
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

    /** Returns when none is owed, or a request has come. */
    private void sendSlowReplies() {
        while (!unanswered.isEmpty()) {
            if (unanswered.element().getValue().isDone()) {
                JupyterRequest request = unanswered.element().getKey();
                send(request, unanswered.remove().getValue().join());
                iopub.status(request, "idle");
            } else if (requests.hasMore()) {
                return;
            } else {
                LockSupport.parkNanos(POLL_NANOS);
            }
        }
    }

    private Executor aside() {
        if (aside == null) {
            aside = Executors.newSingleThreadExecutor(work -> JupyterKernel.newThread("aside", work));
        }
        return aside;
    }

    private void send(JupyterRequest request, Map<String, ?> reply) {
        channel.answer(request, request.type().replace("_request", "_reply"), reply);
    }

    private void handle(JupyterRequest request) {
        Handler handler = handlers.get(request.type());
        if (handler != null && request.type().endsWith("_request")) {
            send(request, reply(handler, request));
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
