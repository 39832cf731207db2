package litmus.internal.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import litmus.internal.run.RunningTests;
import litmus.internal.step.StepFrame;
import litmus.internal.step.StepMethod;
import litmus.internal.step.Steps;
import litmus.result.Failure;
import org.jspecify.annotations.Nullable;

/** Records the tree of calls, and the lines of each. It sends each event to the trace of its thread. */
final class CallTracer implements Tracer {
    private static final int MOST_OTHER_THREADS = 8;

    private final BooleanSupplier ownsThread;
    private final TraceLimits limits = new TraceLimits();
    private final ValueTexts texts = new ValueTexts();
    private final Queue<ThreadTrace> threads = new ConcurrentLinkedQueue<>();
    private final Queue<ThreadState> statesInUse = new ConcurrentLinkedQueue<>();
    private final AtomicInteger otherThreads = new AtomicInteger();

    @SuppressWarnings("ThreadLocalUsage") // Each trace needs its own.
    private final ThreadLocal<ThreadState> states = ThreadLocal.withInitial(ThreadState::new);

    /**
     * A thread whose calls are only counted, until its next event. That spares it the look-up of its state, which would cost more
     * than a short method does. Threads may overwrite each other's entries, as each believes only its own.
     */
    private @Nullable Skipping skipping;

    private record Skipping(Thread thread, ThreadTrace trace) {
        @SuppressWarnings("ReferenceEquality") // The user may have overridden equals.
        boolean isOfThisThread() {
            return thread == Thread.currentThread();
        }
    }

    private static final class ThreadState {
        @Nullable
        ThreadTrace trace;
        /** A call that is none of the target's. Nothing is recorded until it ends. */
        @Nullable
        StepFrame ignored;

        /** Whether it is neither a cell's own thread nor a test's. */
        boolean isOther;
    }

    CallTracer(BooleanSupplier ownsThread) {
        this.ownsThread = ownsThread;
    }

    @Override
    public boolean wantsCall() {
        Skipping busy = skipping;
        if (busy != null && busy.isOfThisThread()) {
            busy.trace().calls++;
            return false;
        }
        return hasRoomForCall();
    }

    private boolean hasRoomForCall() {
        ThreadState state = states.get();
        ThreadTrace trace = state.trace;
        if (state.ignored != null) {
            return false;
        } else if (trace == null || (trace.isIdle() && !state.isOther)) {
            return !limits.isStopped() && !state.isOther;
        } else if (trace.innermost().wantsCall()) {
            return true;
        }
        trace.calls++;
        if (skipping == null && !trace.isIdle()) {
            skipping = new Skipping(Thread.currentThread(), trace);
        }
        return false;
    }

    @Override
    public void entered(StepFrame frame) {
        ThreadState state = states.get();
        state.ignored = frame;
        limits.record(() -> {
            if (accepts(state, frame)) {
                requireNonNull(state.trace).enter(frame);
                state.ignored = null;
            }
        });
    }

    @Override
    public void line(StepFrame frame) {
        ThreadTrace trace = recording();
        if (trace == null) {
            frame.skipLine(this);
        } else if (trace.innermost().needsRow(frame)) {
            limits.record(() -> trace.startRow(frame));
        }
    }

    @Override
    public void returned(StepFrame frame, @Nullable Object value) {
        leave(frame, value, null);
    }

    @Override
    public void threw(StepFrame frame, Throwable thrown) {
        leave(frame, null, thrown);
    }

    @Override
    public void caught(StepFrame frame, Throwable thrown) {
        record(trace -> trace.caught(thrown));
    }

    @Override
    public void checking(StepFrame frame) {
        ThreadTrace trace = recording();
        if (trace != null) {
            trace.innermost().startCheck(frame);
        }
    }

    @Override
    public void checkFailed(Failure failure) {
        record(trace -> trace.checkFailed(failure));
    }

    @Override
    public void usesField(StepFrame frame, Class<?> owner, String name) {
        record(trace -> StaticFields.find(owner, name).ifPresent(field -> trace.watch(field, frame.method())));
    }

    @Override
    public void printed(byte[] bytes, int offset, int length) {
        ThreadTrace trace = recording();
        if (trace != null && trace.innermost().line().hasRoomForOutput()) {
            trace.print(new String(bytes, offset, length, UTF_8));
        }
    }

    @Override
    public Trace finish() {
        Steps.remove(this);
        String note = limits.whyStopped();
        limits.stop("finished");
        List<TracedCall> calls = threads.stream().map(ThreadTrace::finish).toList();
        // A thread that lives on would otherwise hold the whole trace.
        statesInUse.forEach(state -> state.trace = null);
        int leftOut = otherThreads.get() - MOST_OTHER_THREADS;
        return new Trace(
                calls,
                List.of(),
                note.isEmpty() && leftOut > 0 ? "Only " + MOST_OTHER_THREADS + " other threads are shown." : note);
    }

    private boolean accepts(ThreadState state, StepFrame frame) {
        ThreadTrace trace = state.trace;
        if (trace != null && !trace.isIdle()) {
            return trace.innermost().caller != null || !TraceTarget.isShowingValue();
        } else if (!ownsThread.getAsBoolean()) {
            return false;
        } else if (trace == null || !trace.goesOnWith(RunningTests.streamOwner())) {
            state.isOther = frame.method().kind() != StepMethod.Kind.STATEMENT
                    && !Thread.currentThread().getName().matches("test|main");
            if (state.isOther && otherThreads.incrementAndGet() > MOST_OTHER_THREADS) {
                return false;
            }
            trace = new ThreadTrace(this, limits, texts, frame);
            state.trace = trace;
            threads.add(trace);
            statesInUse.add(state);
        }
        if (frame.method().kind() == StepMethod.Kind.STATEMENT
                || trace.innermost().wantsCall()) {
            return true;
        }
        trace.calls++;
        return false;
    }

    private void leave(StepFrame frame, @Nullable Object value, @Nullable Throwable thrown) {
        ThreadState state = states.get();
        if (frame.equals(state.ignored)) {
            state.ignored = null;
        } else {
            record(trace -> trace.leave(value, thrown));
        }
    }

    private void record(Consumer<ThreadTrace> work) {
        ThreadTrace trace = recording();
        if (trace != null) {
            limits.record(() -> work.accept(trace));
        }
    }

    private @Nullable ThreadTrace recording() {
        ThreadState state = states.get();
        Skipping busy = skipping;
        if (busy != null && busy.isOfThisThread()) {
            skipping = null;
        }
        return state.ignored == null && state.trace != null && !state.trace.isIdle() ? state.trace : null;
    }
}
