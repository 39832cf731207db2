package litmus.internal.workerclient;

/**
 * Ends a session in a {@link SharedWorker} whose results might not be those of a new JVM. The session has had no effect, so
 * its file can simply run again. It is an error so that no cell takes it for its own failure.
 */
public final class NeedsOwnWorker extends Error {
    private static final long serialVersionUID = 1L;

    NeedsOwnWorker(String reason) {
        super(reason, null, false, false);
    }
}
