package litmus.internal.workerclient;

/** The worker died or had to be ended. The next request starts a new one, with the definitions and without the values. */
public final class WorkerLost extends RuntimeException {
    private static final long serialVersionUID = 1L;

    WorkerLost(String message) {
        super(message, null, false, false);
    }
}
