package litmus.internal.trace;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One call, or all that a cell, a test or a thread did.
 *
 * @param receiver the object whose method it is, or empty
 * @param start the variables before the first line: the parameters, and the others that change later
 * @param result the value or the exception, or empty
 */
public record TracedCall(
        String name,
        String receiver,
        Optional<List<String>> parameters,
        Map<String, String> start,
        List<TracedLine> lines,
        Ending ending,
        String result,
        Blame blame) {

    /** How a call ended. */
    public enum Ending {
        RETURNED,
        THREW,
        STOPPED,
        UNFINISHED
    }

    /** What a call has to do with a failure. */
    public enum Blame {
        NONE,
        /** The failure is in this call, or in one below it. */
        LEADS_THERE,
        /** A check that failed made this call, or the call threw the exception that ended the run. */
        SUSPECT
    }

    public List<TracedCall> calls() {
        return lines.stream().flatMap(line -> line.calls().stream()).toList();
    }

    /** All that it made, directly or not, and recorded or not. */
    public long callCount() {
        return lines.stream().mapToLong(TracedLine::omittedCalls).sum()
                + calls().stream().mapToLong(call -> 1 + call.callCount()).sum();
    }
}
