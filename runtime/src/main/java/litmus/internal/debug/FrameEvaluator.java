package litmus.internal.debug;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import litmus.internal.run.RunningTests;
import litmus.internal.step.StepMethod;
import litmus.internal.stop.ControlSignal;
import litmus.internal.stop.PausableClock;
import litmus.internal.stop.StoppableTask;
import litmus.internal.value.Traces;
import org.jspecify.annotations.Nullable;

/** Runs the user's expressions in a frame, on that frame's own thread. Only one thread uses it at a time. */
final class FrameEvaluator {
    private static final long LIMIT_SECONDS = 10;
    private static final long POLL_MILLIS = 50;

    private final DebugTarget target;
    private final BooleanSupplier isWanted;
    private final BlockingQueue<DebugRequest.Compiled> answers = new LinkedBlockingQueue<>();
    private final Map<Site, Loaded> conditions = new ConcurrentHashMap<>();
    private final ScheduledThreadPoolExecutor alarms = new ScheduledThreadPoolExecutor(1, WorkerDebugger::ownThread);
    private volatile Map<String, String> variables = Map.of();
    private volatile @Nullable Thread evaluating;

    private record Site(StepMethod method, int line, List<FrameScope.Local> locals, String code) {}

    private record Loaded(Method method, boolean mayChangeState) {}

    /** Work that may run the user's code. */
    interface Work<T extends @Nullable Object> {
        T call() throws Throwable;
    }

    /** Its message tells the user why code gave no value. */
    static final class NoValue extends Exception {
        private static final long serialVersionUID = 1L;

        NoValue(String message) {
            super(message, null, false, false);
        }
    }

    /** {@code isWanted} turns false when the host will no longer answer. */
    FrameEvaluator(DebugTarget target, BooleanSupplier isWanted) {
        this.target = target;
        this.isWanted = isWanted;
        alarms.setRemoveOnCancelPolicy(true);
        // Started here, so that it joins no test's group.
        alarms.prestartCoreThread();
    }

    /** The session's definitions may have changed. */
    void follow(Map<String, String> sessionVariables) {
        variables = sessionVariables;
        forgetConditions();
    }

    void forgetConditions() {
        conditions.clear();
    }

    void take(DebugRequest.Compiled answer) {
        answers.add(answer);
    }

    boolean isOnThisThread() {
        return Thread.currentThread().equals(evaluating);
    }

    /** Gives {@link Void#TYPE} for code that has no value. */
    @Nullable
    Object evaluate(PausedFrame frame, String code) throws NoValue {
        return run(frame, load(frame, code));
    }

    boolean holds(PausedFrame frame, String condition) throws NoValue {
        Site site = new Site(
                frame.method(),
                frame.line(),
                frame.locals().values().stream().map(PausedFrame.Slot::local).toList(),
                condition);
        Loaded loaded = conditions.get(site);
        if (loaded == null) {
            loaded = load(frame, condition);
            conditions.put(site, loaded);
        }
        if (run(frame, loaded) instanceof Boolean truth) {
            return truth;
        }
        throw new NoValue("It must be true or false.");
    }

    /** Runs the user's code within the time limit, and with no breakpoints. */
    <T extends @Nullable Object> T limited(Work<T> work) throws NoValue {
        StoppableTask task = StoppableTask.withinCurrent();
        CompletableFuture<T> result = new CompletableFuture<>();
        AtomicBoolean isOverdue = new AtomicBoolean();

        Future<?> alarm = alarms.schedule(
                () -> {
                    isOverdue.set(true);
                    return task.stop();
                },
                LIMIT_SECONDS,
                TimeUnit.SECONDS);
        boolean wasInterrupted = Thread.interrupted();
        evaluating = Thread.currentThread();
        try {
            task.run(() -> {
                try {
                    result.complete(work.call());
                } catch (Throwable thrown) {
                    result.completeExceptionally(new CompletionException(thrown));
                }
            });
            return result.join();
        } catch (CompletionException e) {
            Throwable thrown = Objects.requireNonNullElse(e.getCause(), e);
            String why =
                    thrown instanceof ControlSignal ? String.valueOf(thrown.getMessage()) : Traces.headline(thrown);
            throw new NoValue(isOverdue.get() ? "It was stopped after " + LIMIT_SECONDS + " seconds." : why);
        } finally {
            evaluating = null;
            alarm.cancel(false);
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    void close() {

        alarms.shutdown();
    }

    private @Nullable Object run(PausedFrame frame, Loaded code) throws NoValue {
        ChangeWatch watch = code.mayChangeState() ? new ChangeWatch() : null;
        FrameLinks.setRunning(new FrameLinks.Running(frame.locals(), watch));
        try {
            return this.<@Nullable Object>limited(() -> {
                try {
                    return code.method().invoke(null);
                } catch (InvocationTargetException e) {
                    throw Objects.requireNonNullElse(e.getCause(), e);
                }
            });
        } finally {
            FrameLinks.setRunning(null);
            if (watch != null && watch.hasChanged()) {
                RunningTests.setTamperedWith(true);
                if (target.isInSession(frame.method().owner())) {
                    target.post(new DebugReply.StateChanged());
                }
            }
        }
    }

    private Loaded load(PausedFrame frame, String code) throws NoValue {
        PausableClock.OF_CODE.pause();
        try {
            answers.clear();
            target.post(new DebugReply.CompileWanted(new ScopeReader(target, frame).read(variables), code));
            DebugRequest.Compiled compiled = null;
            while (compiled == null && isWanted.getAsBoolean()) {
                compiled = Waits.poll(answers, POLL_MILLIS);
            }
            if (compiled == null || !compiled.error().isEmpty()) {
                throw new NoValue(compiled == null ? "It was interrupted." : compiled.error());
            }
            Method method = target.load(frame.method().owner(), compiled).getMethod(DebugRequest.Compiled.METHOD);
            return new Loaded(method, compiled.mayChangeState());
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new NoValue(Traces.headline(e));
        } finally {
            PausableClock.OF_CODE.resume();
        }
    }
}
