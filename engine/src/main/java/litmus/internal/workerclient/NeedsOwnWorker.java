package litmus.internal.workerclient;

/**
 * Ends a session whose results might not be those of a JVM of its own, as in a {@link SharedWorker}. Its file is then run again
 * in the usual way. It is an error so that no cell takes it for its own failure.
 */
public final class NeedsOwnWorker extends Error {
    private static final long serialVersionUID = 1L;

    public NeedsOwnWorker(String reason) {
        super(reason, null, false, false);
    }
}
