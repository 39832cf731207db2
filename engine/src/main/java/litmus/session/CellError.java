package litmus.session;

import java.util.ArrayList;
import java.util.List;
import litmus.internal.result.FailureKind;
import litmus.result.Location;

/**
 * Why a cell ended in error.
 *
 * @param name an exception's class, or a short title such as {@code CompileError}
 * @param details lines to show below the message: the source with a caret, frames, causes
 */
public record CellError(Kind kind, String name, String message, Location location, List<String> details) {
    /** The sort of fault. Every kind but {@link #RED_TESTS} aborts queued cells. */
    public enum Kind {
        COMPILE,
        EXCEPTION,
        /** A check failed outside any test. */
        CHECK,
        /** A magic was misused or failed, or a limit was passed. */
        USAGE,
        INTERRUPTED,
        TIMEOUT,
        /** The code called exit, or its JVM died. */
        EXIT,
        /** The cell itself ran, and a table has already shown the tests. */
        RED_TESTS,
        /** Litmus itself failed. The message names a file that holds the trace. */
        INTERNAL
    }

    public CellError {
        details = List.copyOf(details);
    }

    public static CellError usage(String message, Location location) {
        return new CellError(Kind.USAGE, FailureKind.USAGE.type(), message, location, List.of());
    }

    public static CellError compile(String message, Location location, List<String> details) {
        return new CellError(Kind.COMPILE, FailureKind.COMPILE.type(), message, location, details);
    }

    /** Adds a sentence below all the rest. */
    public CellError withNote(String note) {
        List<String> all = lines();
        List<String> more = new ArrayList<>(
                all.subList((int) Math.max(1, (name + ": " + message).lines().count()), all.size()));
        more.add(note);
        return new CellError(kind, name, message, location, more);
    }

    /** The whole error as plain text, a line each. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>(
                (message.isEmpty() ? name : name + ": " + message).lines().toList());
        if (details.isEmpty() && kind != Kind.RED_TESTS && !location.equals(Location.UNKNOWN)) {
            lines.add("  at " + location);
        }
        lines.addAll(details);
        return lines;
    }
}
