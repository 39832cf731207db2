package litmus.internal.trace;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.internal.step.StepFrame;
import litmus.internal.step.StepMethod;
import litmus.internal.step.StepVariable;
import litmus.internal.stop.ControlSignal;
import litmus.internal.trace.TracedCall.Blame;
import litmus.internal.trace.TracedCall.Ending;
import litmus.result.Failure;
import litmus.result.Location;
import org.jspecify.annotations.Nullable;

/** A call while it is being recorded. That of a cell spans all its statements. */
final class CallRecord {
    private static final int TURNS_OF_PROPERTY = 3;
    private static final int TRIALS_HELD = 3;

    final @Nullable CallRecord caller;
    /** Its own frame, and those of the blocks that it is in. */
    final List<StepFrame> frames = new ArrayList<>();

    private final ThreadTrace thread;
    private final String name;
    private final TraceLimits.Share share;
    private final boolean isDetailed;
    private final int depth;
    /** Calls are numbered in their thread as they start, recorded or not. */
    private final long number;

    private final List<LineRecord> lines = new ArrayList<>();
    /** The newest calls that there was no room for. They are kept after all if a failure follows at once. */
    private final Deque<CallRecord> trials = new ArrayDeque<>();

    private @Nullable WatchedVariables variables;
    private Map<String, String> start = Map.of();
    private Optional<List<String>> parameters = Optional.empty();
    private String receiver = "";
    private byte[] visits = {};
    private LineRecord line;
    private long firstCallOfLine;
    private long firstCallOfCheck;
    private int lineOfCheck;
    private long endCall = -1;
    private int units;
    private Ending ending = Ending.UNFINISHED;
    private String result = "";
    private boolean threwAssertion;
    private Blame blame = Blame.NONE;

    CallRecord(ThreadTrace thread, @Nullable CallRecord caller, String name, TraceLimits.Share share) {
        this.thread = thread;
        this.caller = caller;
        this.name = name;
        this.share = share;
        this.isDetailed = caller == null || share.allowsDetail();
        this.depth = caller == null ? 0 : caller.depth + 1;
        this.number = thread.calls - 1;
        this.variables = new WatchedVariables(thread.texts);
        this.line = new LineRecord(Location.UNKNOWN, thread.calls);
        this.firstCallOfLine = thread.calls;
        lines.add(line);
        spend(TraceLimits.UNITS_OF_CALL);
    }

    boolean wantsCall() {
        return isDetailed
                && depth < TraceLimits.DEPTH
                && (keepsCall() || (thread.limits.allowsTrial() && !thread.isTryingCases()));
    }

    CallRecord call(StepFrame frame, String calledName) {
        boolean isKept = keepsCall();
        CallRecord callee = new CallRecord(
                thread,
                this,
                calledName,
                !isKept ? thread.limits.trialShare() : depth <= 1 ? share.forNextCall() : share);
        if (isKept) {
            line.calls.add(callee);
        } else {
            trials.add(callee);
            if (trials.size() > TRIALS_HELD) {
                trials.remove();
            }
        }
        callee.begin(frame);
        return callee;
    }

    /** The quick part of a line's start. False if the line is folded into the row before, which leaves nothing else to do. */
    boolean needsRow(StepFrame frame) {
        firstCallOfLine = thread.calls;
        if (!line.isFolded() || hasRoomFor(frame.line())) {
            return true;
        }
        if (++line.foldedLines > TracedLine.MOST_COUNTED && !thread.isTryingCases()) {
            frame.skipLine(thread.listener);
        }
        return false;
    }

    void startRow(StepFrame frame) {
        int at = frame.line();
        boolean isShown = hasRoomFor(at);
        addRow(isShown ? frame.place() : Location.UNKNOWN, thread.calls);
        trials.clear();
        if (isShown) {
            visits = at < visits.length ? visits : Arrays.copyOf(visits, at + 32);
            visits[at]++;
        } else {
            line.foldedLines = 1;
        }
    }

    void startCheck(StepFrame frame) {
        firstCallOfCheck = thread.calls;
        lineOfCheck = frame.line();
    }

    void watch(Field field, boolean isBeingDeclared) {
        requireNonNull(variables).watch(field, isBeingDeclared);
    }

    LineRecord line() {
        return line;
    }

    void checkFailed(Failure failure) {
        boolean isOwnCheck = !frames.isEmpty() && innermost().line() == lineOfCheck;
        long first = isOwnCheck ? firstCallOfCheck : firstCallOfLine;
        if (thread.limits.keepForFailure(1)) {
            unfoldLastLine(first);
            line.note("fails: " + ValueTexts.shortened(failure.message()));
            line.isFailure = true;
            callsFrom(first).forEach(CallRecord::suspect);
            leadHere();
        }
    }

    /** Ends its innermost frame, and with the last of them the call, unless that is a cell's. */
    void leave(@Nullable Object value, @Nullable Throwable thrown) {
        StepFrame frame = innermost();
        boolean endsCall = frames.size() == 1;
        if (thrown != null && endsCall) {
            unfoldLastLine(firstCallOfLine);
            ending = thrown instanceof ControlSignal ? Ending.STOPPED : Ending.THREW;
            result = ending == Ending.STOPPED ? "" : ValueTexts.ofThrown(thrown);
            threwAssertion = thrown instanceof AssertionError;
            line.note(ending == Ending.STOPPED ? "is stopped" : "throws " + result);
        } else if (endsCall) {
            ending = Ending.RETURNED;
            boolean isConstructor = frame.method().kind() == StepMethod.Kind.CONSTRUCTOR;
            result = isConstructor
                    ? self(frame).map(thread.texts::of).orElse("")
                    : frame.method().returnsValue() ? thread.texts.of(value) : "";
            if (!isConstructor && !result.isEmpty()) {
                line.note("returns " + result);
            }
        }
        if (endsCall) {
            noteChanges();
        }
        frames.remove(frames.size() - 1);
        if (endsCall && caller != null) {
            end(caller);
        }
        // Nothing of the user's is left to catch it.
        if (ending == Ending.THREW && endsCall && (caller == null || caller.frames.isEmpty())) {
            suspect();
            leadHere();
        }
    }

    long callsWithItself(long callsSoFar) {
        return (endCall < 0 ? callsSoFar : endCall) - number;
    }

    TracedCall finish(long callsSoFar) {
        List<TracedLine> rows = lines.stream()
                .map(each -> each.finish(callsSoFar))
                .filter(row -> !row.where().equals(Location.UNKNOWN)
                        || row.foldedLines() + row.omittedCalls() + row.calls().size() > 0)
                .toList();
        return new TracedCall(
                name,
                receiver,
                parameters,
                variables == null ? start : variables.start(),
                rows,
                caller == null && ending == Ending.UNFINISHED && frames.isEmpty() ? Ending.RETURNED : ending,
                result,
                blame);
    }

    private void begin(StepFrame frame) {
        frames.add(frame);
        receiver = self(frame).map(thread.texts::briefly).orElse("");
        requireNonNull(variables).begin(frame);
        if (frame.method().kind() != StepMethod.Kind.TEST && frame.method().kind() != StepMethod.Kind.INITIALIZER) {
            parameters = Optional.of(
                    frame.method().parameters().stream().map(StepVariable::name).toList());
        }
    }

    private void end(CallRecord outer) {
        endCall = thread.calls;
        line.endCall = endCall;
        outer.units += units;
        start = requireNonNull(variables).start();
        variables = null;
        trials.clear();
    }

    private boolean keepsCall() {
        return !line.isFolded() && line.calls.size() < TraceLimits.TURNS && share.hasRoom();
    }

    private boolean hasRoomFor(int at) {
        int turns = at < visits.length ? visits[at] : 0;
        return isDetailed
                && turns < TraceLimits.TURNS
                && share.hasRoom()
                && (turns < TURNS_OF_PROPERTY || !thread.isTryingCases());
    }

    private void addRow(Location where, long firstCall) {
        noteChanges();
        line.endCall = firstCall;
        line = new LineRecord(where, firstCall);
        lines.add(line);
        spend(1);
    }

    private void noteChanges() {
        line.changes.putAll(requireNonNull(variables).changes(frames, !line.isFolded()));
    }

    /** Gives the running line a row of its own, with the calls from this one on that are still at hand. */
    private void unfoldLastLine(long firstCall) {
        if (line.isFolded() && !frames.isEmpty()) {
            line.foldedLines = Math.max(1, line.foldedLines - 1);
            addRow(innermost().place(), Math.max(firstCall, line.firstCall));
        }
        for (CallRecord trial : trials) {
            if (trial.number >= firstCall && thread.limits.keepForFailure(trial.units)) {
                line.calls.add(trial);
            }
        }
        trials.clear();
    }

    /** Keeps and marks the calls that lead to this one. */
    private void leadHere() {
        blame = blame == Blame.NONE ? Blame.LEADS_THERE : blame;
        if (caller != null) {
            if (caller.trials.contains(this)) {
                caller.unfoldLastLine(number);
            }
            caller.leadHere();
        }
    }

    /** An exception is followed to where it began. A failed assertion points on at the calls of its statement. */
    private void suspect() {
        blame = Blame.SUSPECT;
        if (ending != Ending.THREW) {
            return;
        }
        CallRecord last = line.calls.isEmpty() ? null : line.calls.get(line.calls.size() - 1);
        boolean cameFromLast = last != null && last.ending == Ending.THREW && last.result.equals(result);
        line.isFailure = true;
        if (cameFromLast) {
            blame = Blame.LEADS_THERE;
            requireNonNull(last).suspect();
        } else if (threwAssertion) {
            callsFrom(firstRowOfLastStatement().firstCall).forEach(CallRecord::suspect);
        }
    }

    /** A call that is spread over several lines goes down through its arguments, and then back to its first line. */
    private LineRecord firstRowOfLastStatement() {
        int at = lines.size() - 2;
        while (at > 0 && lines.get(at).where.line() > line.where.line()) {
            at--;
        }
        return at >= 0 && at < lines.size() - 2 && lines.get(at).where.equals(line.where) ? lines.get(at) : line;
    }

    private List<CallRecord> callsFrom(long first) {
        return lines.stream()
                .flatMap(each -> each.calls.stream())
                .filter(call -> call.number >= first)
                .toList();
    }

    private StepFrame innermost() {
        return frames.get(frames.size() - 1);
    }

    private void spend(int cost) {
        share.spend(cost);
        units += cost;
    }

    private static Optional<Object> self(StepFrame frame) {
        return frame.variables().stream()
                .filter(StepVariable::isThis)
                .findFirst()
                .map(frame::value);
    }
}
