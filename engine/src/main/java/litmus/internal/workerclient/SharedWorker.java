package litmus.internal.workerclient;

import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import litmus.internal.worker.Reply;
import litmus.session.SessionOptions;
import org.jspecify.annotations.Nullable;

/**
 * One worker JVM for one session after another, as starting a JVM takes longer than a small file does. Each session has a
 * {@link WorkerTurn}. One thread uses it at a time, and all its sessions have the same JVM options and environment.
 */
public final class SharedWorker implements AutoCloseable {
    /** Options that mean the same in every folder, and bring no code. */
    private static final Pattern PLAIN_OPTION = Pattern.compile(
            "(?s)-D.*|-X(m[sx]|ss|lint)[\\w:,-]*|-XX:[+-]?\\w+(=[\\w.-]+)?|-ea|--enable-preview|--source|\\d+");

    private final long heapBytes;
    private @Nullable WorkerProcess process;
    private boolean isClosed;
    private volatile Consumer<Reply> replies = reply -> {};

    /** @param heapBytes its limit, unless the user has set one */
    public SharedWorker(long heapBytes) {
        this.heapBytes = heapBytes;
    }

    /** Whether sessions with these options can share a worker at all. */
    public static boolean suits(SessionOptions options) {
        return options.classPath().isEmpty() && arePlain(options.compilerOptions()) && hasPlainJvm(options);
    }

    static boolean hasPlainJvm(SessionOptions options) {
        return arePlain(WorkerProcess.usersOptions(options));
    }

    private static boolean arePlain(List<String> options) {
        return options.stream().allMatch(PLAIN_OPTION.asMatchPredicate());
    }

    /** The supply for the next session. The last must have been closed. */
    public WorkerTurn nextTurn() {
        return new WorkerTurn(this);
    }

    synchronized WorkerProcess lend(SessionOptions options, Consumer<Reply> listener) throws IOException {
        if (isClosed) {
            throw new NeedsOwnWorker("the end of the run");
        }
        replies = listener;
        if (process == null) {
            process = new WorkerProcess(options, OptionalLong.of(heapBytes), reply -> replies.accept(reply));
        }
        return process;
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        discard();
    }

    /** Ends the JVM. A later session gets a new one. */
    synchronized void discard() {
        if (process != null) {
            process.end();
            process.awaitLastReply();
            process = null;
        }
    }
}
