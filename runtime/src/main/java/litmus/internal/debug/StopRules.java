package litmus.internal.debug;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import litmus.internal.debug.DebugReply.Reason;
import litmus.internal.debug.DebugRequest.Motion;
import litmus.internal.debug.DebugRequest.StopFilter;
import litmus.internal.run.ThrownFailures;
import litmus.internal.step.StepFrame;
import litmus.internal.step.StepListener;
import litmus.internal.step.StepMethod;
import litmus.internal.step.Steps;
import litmus.internal.stop.ControlSignal;
import litmus.internal.value.Traces;
import litmus.internal.value.Values;
import litmus.result.Failure;
import litmus.result.Location;
import org.jspecify.annotations.Nullable;

/** Hears the step probes, and decides where the user's code stops. */
final class StopRules implements StepListener {
    private final DebugTarget target;
    private final FrameEvaluator evaluator;
    private final Inspector inspector;
    private final Suspension suspension;

    @SuppressWarnings("ThreadLocalUsage") // What it holds must go when the debugger is turned off.
    private final ThreadLocal<@Nullable Thrown> lastThrown = new ThreadLocal<>();

    private final AtomicBoolean isPauseWanted = new AtomicBoolean();
    private volatile Breakpoints breakpoints = new Breakpoints(List.of());
    private volatile List<StopFilter> filters = List.of();
    private volatile @Nullable Stepping stepping;

    /** An exception, the calls in which it was thrown, and the line at which it was last caught. */
    private record Thrown(Throwable exception, List<PausedFrame> stack, boolean hasStopped, Location caughtAt) {}

    StopRules(DebugTarget target, FrameEvaluator evaluator, Inspector inspector, Suspension suspension) {
        this.target = target;
        this.evaluator = evaluator;
        this.inspector = inspector;
        this.suspension = suspension;
    }

    void follow(DebugRequest.Configure settings) {
        breakpoints = new Breakpoints(settings.breakpoints());
        filters = settings.filters();
    }

    void pause() {
        isPauseWanted.set(true);
    }

    void endCell() {
        isPauseWanted.set(false);
        stepping = null;
    }

    @Override
    public boolean wantsCall() {
        return evaluator.isOnThisThread()
                || !(target.isReplaying() || Values.isShowingOnThisThread() || suspension.isAnswering());
    }

    @Override
    public void entered(StepFrame frame) {}

    @Override
    public void line(StepFrame frame) {
        if (!mayStop() || continuesLine(frame)) {
            return;
        }
        suspension.awaitOthers();
        Stepping step = stepping;
        if (step != null && step.isOfThisThread() && step.endsAtLineOf(frame)) {
            stop(Reason.STEP, frame);
        } else if (isPauseWanted.get() && isPauseWanted.getAndSet(false)) {
            stop(Reason.PAUSE, frame);
        } else if (!breakpoints.at(frame).isEmpty()) {
            // Another thread may stop first, and the user may then take the breakpoint away.
            suspension.inTurn(() -> stopAtBreakpoints(frame));
        }
    }

    @Override
    public void returned(StepFrame frame, @Nullable Object value) {
        if (leaves(frame, true)) {
            StepMethod method = frame.method();
            stop(
                    Reason.STEP,
                    "",
                    PausedFrame.stackOf(frame.caller()),
                    frame.caller(),
                    () -> method.returnsValue()
                            ? List.of(inspector.entry(method.name() + " returned", value))
                            : List.of());
        }
    }

    @Override
    public void threw(StepFrame frame, Throwable exception) {
        Thrown thrown = note(frame, exception, false);
        if (thrown != null && frame.caller() == null) {
            lastThrown.remove();
            if (!thrown.hasStopped() && filters.contains(StopFilter.UNCAUGHT_EXCEPTIONS)) {
                stopAt(thrown, frame);
            }
        }
        leaves(frame, false);
    }

    @Override
    public void caught(StepFrame frame, Throwable exception) {
        note(frame, exception, true);
    }

    @Override
    public void unwinding(StepFrame frame, Throwable exception) {
        note(frame, exception, false);
    }

    @Override
    public void checking(StepFrame frame) {
        if (!filters.isEmpty() && mayStop()) {
            lastThrown.remove();
        }
    }

    @Override
    public void checkFailed(Failure failure) {
        StepFrame frame = Steps.currentFrame();
        if (frame == null || filters.isEmpty() || !mayStop()) {
            return;
        }
        Thrown thrown = lastThrown.get();
        if (thrown != null && frame.location().equals(thrown.caughtAt())) {
            // The check has caught what would otherwise have ended the test.
            if (!thrown.hasStopped()) {
                stopAt(thrown, frame);
            }
        } else if (filters.contains(StopFilter.FAILED_CHECKS)) {
            String text = (failure.source() + " " + failure.message()).strip();
            stop(Reason.EXCEPTION, text, PausedFrame.stackOf(frame), frame, () -> List.of(inspector.failure(failure)));
        }
    }

    @Override
    public void usesField(StepFrame frame, Class<?> owner, String name) {
        if (evaluator.isOnThisThread()) {
            FrameLinks.beforeStatic(owner, name);
        }
    }

    private boolean mayStop() {
        return !evaluator.isOnThisThread() && suspension.isAllowed();
    }

    /** Whether this is a lambda that a check has made of a part of its own line. */
    private static boolean continuesLine(StepFrame frame) {
        StepFrame caller = frame.caller();
        return frame.method().kind() == StepMethod.Kind.BLOCK && caller != null && caller.line() == frame.line();
    }

    private boolean leaves(StepFrame frame, boolean hasReturned) {
        Stepping step = stepping;
        return step != null && step.isOfThisThread() && mayStop() && step.endsOnLeaving(frame, hasReturned);
    }

    /** Null if no filter asks for it. The stack is kept, since by the time that nothing has caught it the calls have ended. */
    @SuppressWarnings("ReferenceEquality")
    private @Nullable Thrown note(StepFrame frame, Throwable exception, boolean isCaught) {
        if (filters.isEmpty()
                || exception instanceof ControlSignal
                || ThrownFailures.unmetAssumption(exception).isPresent()
                || !mayStop()) {
            return null;
        }
        Location caughtAt = isCaught ? frame.location() : Location.UNKNOWN;
        Thrown last = lastThrown.get();
        if (last != null && last.exception() == exception) {
            lastThrown.set(new Thrown(exception, last.stack(), last.hasStopped(), caughtAt));
            return last;
        }
        // An overflow leaves no room to stop in.
        boolean stops = !(exception instanceof VirtualMachineError)
                && (filters.contains(StopFilter.ALL_EXCEPTIONS)
                        || (exception instanceof AssertionError && filters.contains(StopFilter.FAILED_CHECKS)));
        Thrown thrown = new Thrown(exception, PausedFrame.stackOf(frame), stops, caughtAt);
        thrown.stack().forEach(PausedFrame::freeze);
        lastThrown.set(thrown);
        if (stops) {
            stopAt(thrown, frame);
        }
        return thrown;
    }

    private void stopAtBreakpoints(StepFrame frame) {
        for (DebugRequest.Breakpoint breakpoint : breakpoints.at(frame)) {
            try {
                if (breakpoint.condition().isEmpty()
                        || evaluator.holds(PausedFrame.of(frame), breakpoint.condition())) {
                    stop(Reason.BREAKPOINT, frame);
                    return;
                }
            } catch (FrameEvaluator.NoValue broken) {
                String why = String.valueOf(broken.getMessage());
                stop(
                        Reason.BREAKPOINT,
                        "The condition failed. " + why,
                        PausedFrame.stackOf(frame),
                        frame,
                        () -> List.of(new DebugReply.Entry("condition failed", why, "", 0)));
                return;
            }
        }
    }

    private void stopAt(Thrown thrown, StepFrame running) {
        stop(
                Reason.EXCEPTION,
                Traces.headline(thrown.exception()),
                thrown.stack(),
                running,
                () -> List.of(inspector.entry("exception", thrown.exception())));
    }

    private void stop(Reason reason, StepFrame frame) {
        stop(reason, "", PausedFrame.stackOf(frame), frame, List::of);
    }

    /** A step goes on from {@code running}. */
    private void stop(
            Reason reason,
            String description,
            List<PausedFrame> stack,
            @Nullable StepFrame running,
            Supplier<List<DebugReply.Entry>> remarks) {
        suspension.inTurn(() -> {
            endCell();
            inspector.clear();
            List<DebugReply.Frame> frames = new ArrayList<>();
            stack.forEach(frame -> frames.add(inspector.describe(frame, frames.isEmpty() ? remarks.get() : List.of())));
            try {
                Motion motion = suspension.suspend(new DebugReply.Stopped(
                        reason, description, Thread.currentThread().getName(), frames));
                stepping = motion == Motion.CONTINUE ? null : new Stepping(motion, running);
            } finally {
                inspector.clear();
            }
        });
    }
}
