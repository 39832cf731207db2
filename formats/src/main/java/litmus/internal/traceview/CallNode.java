package litmus.internal.traceview;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import litmus.internal.trace.TracedCall;
import litmus.internal.trace.TracedCall.Blame;
import litmus.internal.trace.TracedCall.Ending;
import litmus.internal.trace.TracedLine;
import org.jspecify.annotations.Nullable;

/** A line of the tree of calls, and whether those below it are in view at first. */
public final class CallNode {
    /** About how many calls are in view before the reader unfolds any. */
    private static final int CALLS_IN_VIEW = 40;

    private final @Nullable TracedCall call;
    private final long omitted;
    private final List<CallNode> children = new ArrayList<>();
    private boolean showsChildren;

    private CallNode(@Nullable TracedCall call, long omitted) {
        this.call = call;
        this.omitted = omitted;
        long waiting = 0;
        for (TracedLine line : call == null ? List.<TracedLine>of() : call.lines()) {
            // A failing line keeps its last calls, and any other its first.
            waiting += line.isFailure() ? line.omittedCalls() : 0;
            for (TracedCall callee : line.calls()) {
                addOmitted(waiting);
                waiting = 0;
                children.add(new CallNode(callee, 0));
            }
            waiting += line.isFailure() ? 0 : line.omittedCalls();
        }
        addOmitted(waiting);
    }

    /** The upper levels are in view. If something failed, only the way to it is. */
    public static CallNode of(TracedCall root) {
        CallNode top = new CallNode(root, 0);
        int room = CALLS_IN_VIEW;
        for (Deque<CallNode> waiting = new ArrayDeque<>(List.of(top)); !waiting.isEmpty(); ) {
            CallNode next = waiting.remove();
            if (next.equals(top) || next.blame() != Blame.NONE || next.children.size() <= room) {
                next.showsChildren = true;
                room -= next.blame() == Blame.LEADS_THERE ? 0 : next.children.size();
                boolean hasFailure = next.children.stream().anyMatch(child -> child.blame() != Blame.NONE);
                next.children.stream()
                        .filter(child -> !hasFailure || child.blame() != Blame.NONE)
                        .forEach(waiting::add);
            }
        }
        return top;
    }

    /** Empty if the line only says that some calls were not recorded. */
    public Optional<TracedCall> call() {
        return Optional.ofNullable(call);
    }

    public List<CallNode> children() {
        return children;
    }

    public boolean showsChildren() {
        return showsChildren;
    }

    public Blame blame() {
        return call == null ? Blame.NONE : call.blame();
    }

    /** Whether its table is of interest for a failure. */
    public boolean showsTable() {
        return call != null
                && (blame() == Blame.SUSPECT
                        || (call.lines().stream().anyMatch(TracedLine::isFailure) && call.ending() != Ending.THREW));
    }

    /** Such as {@code fact(n = 3)}. */
    public String title() {
        return call == null ? "… " + count(omitted, "more call") : titleOf(call, true);
    }

    /** Such as {@code → 6}, or empty. */
    public String outcome() {
        return call == null ? "" : outcomeOf(call);
    }

    /** Whose method it is, and how many calls are out of view below it. */
    public String aside() {
        if (call == null) {
            return "";
        }
        return Stream.of(
                        call.receiver().isEmpty() ? "" : "on " + call.receiver(),
                        showsChildren || children.isEmpty() ? "" : count(call.callCount(), "call") + " inside")
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
    }

    static String titleOf(TracedCall call, boolean namesParameters) {
        return call.name()
                + call.parameters()
                        .map(names -> names.stream()
                                .map(name -> (namesParameters ? name + " = " : "")
                                        + call.start().get(name))
                                .collect(joining(", ", "(", ")")))
                        .orElse("");
    }

    static String outcomeOf(TracedCall call) {
        return switch (call.ending()) {
            case RETURNED -> call.result().isEmpty() ? "" : "→ " + call.result();
            case THREW -> "throws " + call.result();
            case STOPPED -> "was stopped";
            case UNFINISHED -> "had not ended";
        };
    }

    static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    private void addOmitted(long calls) {
        if (calls > 0) {
            children.add(new CallNode(null, calls));
        }
    }
}
