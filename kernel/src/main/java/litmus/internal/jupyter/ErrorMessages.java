package litmus.internal.jupyter;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import litmus.internal.bundle.DisplayBundles;
import litmus.internal.report.Palette;
import litmus.internal.session.CellFailure;
import litmus.result.Location;
import litmus.result.Status;
import litmus.session.CellError;

/** A cell's error in the protocol's form. */
final class ErrorMessages {
    private ErrorMessages() {}

    static Map<String, Object> content(CellError error) {
        List<String> traceback = new ArrayList<>(DisplayBundles.traceback(error));
        if (!traceback.isEmpty() && traceback.get(0).startsWith(error.name())) {
            String rest = traceback.get(0).substring(error.name().length());
            traceback.set(0, Palette.ANSI.status(Status.FAILED, error.name()) + rest);
        }
        return Map.of("ename", error.name(), "evalue", error.message(), "traceback", traceback);
    }

    static Map<String, Object> reply(CellError error) {
        Map<String, Object> reply = new LinkedHashMap<>(content(error));
        reply.put("status", "error");
        return reply;
    }

    /** What the user is told when a request, and not the user's code, has thrown. */
    static CellError of(Throwable thrown) {
        Throwable cause =
                thrown instanceof CompletionException && thrown.getCause() != null ? thrown.getCause() : thrown;
        if (cause instanceof CellFailure failure) {
            return failure.error();
        }
        if (cause instanceof CancellationException) {
            String message = "The cell was interrupted before it began.";
            return new CellError(CellError.Kind.INTERRUPTED, "Interrupted", message, Location.UNKNOWN, List.of());
        }
        KernelLog.fault(cause);
        String message = "Litmus could not handle this request (" + cause + "). Jupyter's log has the details.";
        return new CellError(CellError.Kind.USAGE, "KernelError", message, Location.UNKNOWN, List.of());
    }
}
