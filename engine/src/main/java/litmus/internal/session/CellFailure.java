package litmus.internal.session;

import litmus.result.Location;
import litmus.session.CellError;

/** Ends the running cell with an error. A magic throws it, and the session turns it into data. */
public final class CellFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient CellError error;

    public CellFailure(CellError error) {
        super(error.message(), null, false, false);
        this.error = error;
    }

    public static CellFailure usage(String message, Location location) {
        return new CellFailure(CellError.usage(message, location));
    }

    public CellError error() {
        return error;
    }
}
