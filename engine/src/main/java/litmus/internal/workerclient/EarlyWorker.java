package litmus.internal.workerclient;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import litmus.internal.worker.Reply;
import litmus.session.SessionOptions;
import org.jspecify.annotations.Nullable;

/**
 * Starts a session's worker while the session before it is still running. It is a new JVM like any other. All the sessions have
 * the same JVM options and environment.
 */
public final class EarlyWorker implements AutoCloseable {
    private @Nullable Started next;

    private record Started(WorkerProcess process, List<Object> folder, AtomicReference<Consumer<Reply>> listener) {}

    /** The supply for a session, given whether another in the same folder follows it. */
    public WorkerSupply supply(boolean isFollowed) {
        return (options, replies) -> {
            WorkerHandle own = take(options, replies);
            if (isFollowed && SharedWorker.hasPlainJvm(options)) {
                startNext(options);
            }
            return own;
        };
    }

    @Override
    public synchronized void close() {
        if (next != null) {
            next.process.end();
            next = null;
        }
    }

    private synchronized WorkerHandle take(SessionOptions options, Consumer<Reply> replies) throws IOException {
        Started early = next;
        if (early == null || early.process.isGone() || !early.folder.equals(identityOf(options.directory()))) {
            close();
            return WorkerSupply.OWN.start(options, replies);
        }
        next = null;
        early.listener.set(replies);
        return early.process;
    }

    private synchronized void startNext(SessionOptions options) {
        close();
        AtomicReference<Consumer<Reply>> listener = new AtomicReference<>(reply -> {});
        try {
            List<Object> folder = identityOf(options.directory());
            next = new Started(
                    new WorkerProcess(
                            options,
                            OptionalLong.empty(),
                            reply -> requireNonNull(listener.get()).accept(reply)),
                    folder,
                    listener);
        } catch (IOException e) {
            // The next session tries again, and can say what is wrong.
        }
    }

    /** A file may delete its folder, and make another of that name. */
    private static List<Object> identityOf(Path folder) throws IOException {
        return List.of(
                folder,
                String.valueOf(
                        Files.readAttributes(folder, BasicFileAttributes.class).fileKey()));
    }
}
