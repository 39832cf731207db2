package litmus.internal.workerclient;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.internal.result.FailureKind;
import litmus.internal.session.MagicCall;
import litmus.internal.worker.Reply;
import litmus.internal.worker.Request;
import litmus.result.Failure;
import litmus.session.SessionOptions;
import org.jspecify.annotations.Nullable;

/**
 * One session's use of a {@link SharedWorker}. The session may do only what {@link Shortcut#SHARING} allows, and anything else is
 * stopped before it happens. So is a session whose outcome may owe something to the others, such as a time-out. Either way,
 * the session's thread gets a {@link NeedsOwnWorker}.
 */
public final class WorkerTurn implements WorkerSupply, WorkerHandle {
    /** No session gives a request this id. */
    private static final int HAND_OVER_ID = -1;

    /** Code that takes longer may well be an endless loop, whose whole time limit should not be spent twice. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    private static final long POLL_MILLIS = 20;
    /** These depend on the state of the JVM, and one that cuts a class's initializer short spoils that class for good. */
    private static final Pattern FAULT_OF_THE_JVM =
            Pattern.compile("(StackOverflow|OutOfMemory|NoClassDefFound|Internal|Linkage|BootstrapMethod)Error");

    private final SharedWorker shared;
    private final Set<Integer> running = ConcurrentHashMap.newKeySet();
    private final BlockingQueue<Reply> handedOver = new LinkedBlockingQueue<>();
    private final IdentityHashes hashes = new IdentityHashes();
    private final long startedAt = System.nanoTime();
    private Duration cellTimeout = Duration.ZERO;
    private @Nullable WorkerProcess process;
    private volatile long lastProgress = startedAt;
    private volatile @Nullable String objection;

    WorkerTurn(SharedWorker shared) {
        this.shared = shared;
    }

    @Override
    public WorkerHandle start(SessionOptions options, Consumer<Reply> replies) throws IOException {
        require(process == null, "a second worker");
        cellTimeout = options.cellTimeout();
        process = shared.lend(options, reply -> receive(reply, replies));
        return this;
    }

    @Override
    public void beforeMagic(MagicCall call) {
        require(Shortcut.SHARING.allows(call), call.name());
    }

    /** Call it when the session has been closed, and before its results are used. */
    public void confirm() {
        require(process != null, "no worker");
        require(cellTimeout.isZero() || System.nanoTime() - startedAt < cellTimeout.toNanos(), "a cell's time limit");
    }

    @Override
    public void send(Request request) {
        require(Shortcut.SHARING.allows(request), request.getClass().getName());
        if (request instanceof Request.Define define) {
            require(!hashes.matterWith(define.classes().values()), "hash codes");
        } else if (request instanceof Request.RunCode code) {
            running.add(code.id());
        } else if (request instanceof Request.Replay replay) {
            running.add(replay.id());
        } else if (request instanceof Request.RunTests run) {
            run.tests().forEach(test -> running.add(test.id()));
        }
        lastProgress = System.nanoTime();
        jvm().send(request);
    }

    @Override
    public void drainNativeOutput() {
        jvm().drainNativeOutput();
    }

    @Override
    public boolean couldNotStart() {
        return jvm().couldNotStart();
    }

    /** The session asks this all the time that it waits. */
    @Override
    public boolean isGone() {
        require(!jvm().isGone(), "the end of the JVM");
        require(running.isEmpty() || System.nanoTime() - lastProgress < LONGEST_WAIT.toNanos(), "a long wait");
        return false;
    }

    @Override
    public void awaitExit() {}

    @Override
    public int end() {
        if (!running.isEmpty() || !handOver()) {
            objection = "code that was stopped, or is still running";
            shared.discard();
        }
        return 0;
    }

    /** A worker that is not as good as new ends instead of answering. */
    private boolean handOver() {
        jvm().send(new Request.HandOver(HAND_OVER_ID));
        try {
            while (!jvm().isGone()) {
                if (handedOver.poll(POLL_MILLIS, TimeUnit.MILLISECONDS) != null) {
                    return true;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return false;
    }

    private void receive(Reply reply, Consumer<Reply> session) {
        if (reply instanceof Reply.Done done && done.id() == HAND_OVER_ID) {
            handedOver.add(done);
            return;
        } else if (reply instanceof Reply.Done done) {
            noteEnd(
                    done.id(),
                    done.fault().map(Reply.CodeFault::failure).stream().toList());
        } else if (reply instanceof Reply.Tested tested) {
            noteEnd(tested.id(), tested.result().failures());
        }
        if (textsOf(reply).anyMatch(IdentityHashes::mayShowIn)) {
            objection = "hash codes";
        }
        session.accept(reply);
    }

    private static Stream<String> textsOf(Reply reply) {
        if (reply instanceof Reply.Tested tested) {
            return Stream.concat(
                    Stream.of(tested.result().output()),
                    tested.result().failures().stream().map(Failure::toString));
        } else if (reply instanceof Reply.Done done) {
            return Stream.concat(
                    done.value().values().stream(),
                    done.fault().map(fault -> fault.failure().toString()).stream());
        }
        return reply instanceof Reply.Printed printed ? Stream.of(printed.text()) : Stream.empty();
    }

    private void noteEnd(int id, List<Failure> failures) {
        for (Failure failure : failures) {
            if (FailureKind.TIMEOUT.matches(failure)
                    || FAULT_OF_THE_JVM
                            .matcher(failure.type() + failure.message())
                            .find()) {
                objection = failure.type();
                // It counts as still running, so that the JVM is not used again.
                return;
            }
        }
        lastProgress = System.nanoTime();
        running.remove(id);
    }

    private void require(boolean isFine, String otherwise) {
        if (!isFine) {
            objection = otherwise;
        }
        if (objection != null) {
            throw new NeedsOwnWorker(objection);
        }
    }

    private WorkerProcess jvm() {
        return requireNonNull(process);
    }
}
