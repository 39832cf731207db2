package litmus.internal.trace;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import litmus.result.Location;

/** A row while it is being recorded. */
final class LineRecord {
    private static final int LONGEST_OUTPUT = 200;

    final Location where;
    /** How many calls its thread had made when it began. */
    final long firstCall;

    final List<CallRecord> calls = new ArrayList<>();
    final Map<String, String> changes = new LinkedHashMap<>();
    long foldedLines;
    /** As {@link #firstCall}, for its end. It is negative until then. */
    long endCall = -1;

    boolean isFailure;

    private final StringBuilder printed = new StringBuilder();
    private String note = "";

    LineRecord(Location where, long firstCall) {
        this.where = where;
        this.firstCall = firstCall;
    }

    boolean isFolded() {
        return foldedLines > 0;
    }

    boolean hasRoomForOutput() {
        return printed.length() <= LONGEST_OUTPUT;
    }

    void print(String text) {
        printed.append(text, 0, Math.min(text.length(), LONGEST_OUTPUT + 1));
    }

    /** The note on a failure stays. */
    void note(String text) {
        note = isFailure && !note.isEmpty() ? note : text;
    }

    TracedLine finish(long callsSoFar) {
        long made = (endCall < 0 ? callsSoFar : endCall) - firstCall;
        long kept = calls.stream()
                .mapToLong(call -> call.callsWithItself(callsSoFar))
                .sum();
        String output = hasRoomForOutput() ? printed.toString() : printed.substring(0, LONGEST_OUTPUT) + "…";
        return new TracedLine(
                where,
                Math.min(foldedLines, TracedLine.MOST_COUNTED),
                new LinkedHashMap<>(changes),
                calls.stream().map(call -> call.finish(callsSoFar)).toList(),
                Math.max(0, made - kept),
                output.replace("\r\n", "\n"),
                note,
                isFailure);
    }
}
