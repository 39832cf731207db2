package litmus.internal.workerclient;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import litmus.internal.worker.Reply;
import litmus.internal.worker.Request;
import litmus.internal.worker.WorkerExit;
import litmus.session.SessionOptions;
import org.jspecify.annotations.Nullable;

/** The JVM that a {@link WorkerClient} has now. This starts it, waits for its answers, and notices when it is lost. */
final class WorkerConnection {
    /** How long a worker has to obey a stop. It gives up by itself a little sooner. */
    private static final Duration STOP_LIMIT = Duration.ofSeconds(4);

    private final WorkerClient client;
    private final SessionOptions options;
    private final WorkerSupply workers;
    private final ReplyInbox inbox;
    private final Cancellation cancellation;
    private volatile @Nullable WorkerHandle process;
    private volatile boolean closed;
    private int generation;

    volatile @Nullable WorkerObserver observer;

    WorkerConnection(
            WorkerClient client,
            SessionOptions options,
            WorkerSupply workers,
            ReplyInbox inbox,
            Cancellation cancellation) {
        this.client = client;
        this.options = options;
        this.workers = workers;
        this.inbox = inbox;
        this.cancellation = cancellation;
    }

    int generation() {
        return generation;
    }

    /** Gives the worker that is running, if one is. */
    synchronized WorkerHandle start() {
        WorkerHandle running = process;
        if (running != null) {
            return running;
        }
        if (closed) {
            throw new WorkerLost("The session is closed.");
        }
        if (client.isolation().isPresent()) {
            // A program that the student left running could answer in place of a new worker.
            throw new WorkerLost("The JVM that runs the code has ended.");
        }
        try {
            running = workers.start(options, this::received);
        } catch (IOException e) {
            throw new WorkerLost("The JVM that runs the code could not start: " + e.getMessage());
        }
        client.introduce(running);
        process = running;
        return running;
    }

    boolean sendIfRunning(Request request) {
        WorkerHandle running = process;
        if (running != null) {
            running.send(request);
        }
        return running != null;
    }

    Reply await(Set<Integer> ids, Runnable whileWaiting) {
        WorkerHandle running = start();
        int startedIn = generation;
        long stopDeadline = 0;
        while (true) {
            Optional<Reply> answer = inbox.takeAnswer(ids);
            if (answer.isPresent()) {
                running.drainNativeOutput();
                return answer.get();
            }
            if (generation != startedIn) {
                throw new WorkerLost("The JVM that runs the code had to be replaced.");
            }
            if (cancellation.isCancelled() && stopDeadline == 0) {
                running.send(new Request.Stop());
                stopDeadline = System.nanoTime() + STOP_LIMIT.toNanos();
            } else if (stopDeadline != 0 && System.nanoTime() - stopDeadline > 0) {
                throw abandon("The code would not stop, so its JVM was replaced.");
            }
            WorkerObserver debugger = observer;
            if (debugger != null) {
                debugger.whileWaiting();
            }
            boolean wasGone = running.isGone();
            if (!inbox.serveNext()) {
                if (wasGone) {
                    throw died(running);
                }
                whileWaiting.run();
            }
        }
    }

    Optional<WorkerLost> checkAlive() {
        WorkerHandle running = process;
        return running != null && running.isGone() ? Optional.of(died(running)) : Optional.empty();
    }

    WorkerLost abandon(String why) {
        endProcess();
        generation++;
        client.classes().workerLost();
        inbox.keepOnlyLateFailures();
        return new WorkerLost(why);
    }

    void drainNativeOutput() {
        WorkerHandle running = process;
        if (running != null) {
            running.drainNativeOutput();
        }
    }

    void close() {
        closed = true;
        endProcess();
    }

    private WorkerLost died(WorkerHandle dead) {
        dead.awaitExit();
        dead.drainNativeOutput();
        int status = dead.end();
        if (dead.couldNotStart()) {
            return abandon("The JVM that runs the code could not start. Check the options in LITMUS_JVM_OPTS, "
                    + "JAVA_TOOL_OPTIONS, JDK_JAVA_OPTIONS and _JAVA_OPTIONS.");
        }
        String cause = status == WorkerExit.OUT_OF_MEMORY ? "ran out of memory" : "ended with status " + status;
        return abandon("The JVM that runs the code " + cause + ", and was replaced.");
    }

    private synchronized void endProcess() {
        WorkerHandle running = process;
        process = null;
        if (running != null) {
            running.end();
            Optional.ofNullable(observer).ifPresent(debugger -> debugger.ended(client));
        }
    }

    private void received(Reply reply) {
        WorkerObserver debugger = observer;
        if (debugger != null && reply instanceof Reply.FromDebugger debug) {
            debugger.received(client, debug.reply());
        } else {
            inbox.add(reply);
        }
    }
}
