package litmus.internal.workerclient;

import java.io.IOException;
import java.util.OptionalLong;
import java.util.function.Consumer;
import litmus.internal.session.MagicCall;
import litmus.internal.worker.Reply;
import litmus.session.SessionOptions;

/** Where a session gets its workers. */
public interface WorkerSupply {
    /** A new JVM each time. */
    WorkerSupply OWN = (options, replies) -> new WorkerProcess(options, OptionalLong.empty(), replies);

    /** {@code replies} is called on a thread of the worker's own. */
    WorkerHandle start(SessionOptions options, Consumer<Reply> replies) throws IOException;

    /** Is told before the session runs a magic. */
    default void beforeMagic(MagicCall call) {}
}
