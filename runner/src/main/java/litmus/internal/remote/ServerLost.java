package litmus.internal.remote;

import java.io.IOException;

/** The server's process has ended, or has sent something that is not an answer. It is of no further use. */
public final class ServerLost extends RuntimeException {
    private static final long serialVersionUID = 1L;

    ServerLost(IOException cause) {
        super("The Litmus session has ended", cause);
    }
}
