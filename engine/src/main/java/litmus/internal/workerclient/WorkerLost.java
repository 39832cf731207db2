package litmus.internal.workerclient;

import litmus.internal.result.FailureKind;
import litmus.result.Failure;
import litmus.result.Location;

/** The worker died or had to be ended. The next request starts a new one, with the definitions and without the values. */
public final class WorkerLost extends RuntimeException {
    private static final long serialVersionUID = 1L;

    WorkerLost(String message) {
        super(message, null, false, false);
    }

    /** As the failure of the test or other code at this place. */
    public Failure failureAt(Location place) {
        return FailureKind.CRASH.failure(String.valueOf(getMessage()), place);
    }
}
