package litmus.internal.trace;

import java.lang.reflect.Field;
import java.util.Objects;
import java.util.Optional;
import litmus.internal.run.RunningTests;
import litmus.internal.run.TestRun;
import litmus.internal.step.StepFrame;
import litmus.internal.step.StepListener;
import litmus.internal.step.StepMethod;
import litmus.internal.stop.ControlSignal;
import litmus.result.Failure;
import org.jspecify.annotations.Nullable;

/** What one thread has done for a cell or a test. Only that thread records, and its lock keeps out only {@link #finish}. */
final class ThreadTrace {
    final StepListener listener;
    final TraceLimits limits;
    final ValueTexts texts;

    /** How many calls it has begun, recorded or not. */
    long calls;

    private final CallRecord root;
    private CallRecord innermost;
    private int passes;
    private @Nullable TestRun test = RunningTests.streamOwner();

    ThreadTrace(StepListener listener, TraceLimits limits, ValueTexts texts, StepFrame first) {
        this.listener = listener;
        this.limits = limits;
        this.texts = texts;
        String thread = Thread.currentThread().getName();
        String name = first.method().kind() == StepMethod.Kind.STATEMENT
                ? first.location().sourceName()
                : test != null && thread.equals("test")
                        ? "test \"" + test.test().name() + "\""
                        : "thread \"" + thread + "\"";
        this.root = new CallRecord(this, null, name, limits.share());
        this.innermost = root;
    }

    /** Whether the thread still works for the same test, or for none. JUnit's tests are built in one run, and called in another. */
    boolean goesOnWith(@Nullable TestRun now) {
        boolean isSame = (test == null || now == null)
                ? Objects.equals(test, now)
                : test.test().name().equals(now.test().name());
        test = isSame ? now : test;
        return isSame;
    }

    CallRecord innermost() {
        return innermost;
    }

    /** Whether none of the user's code is running, as far as it is recorded. */
    boolean isIdle() {
        return innermost.frames.isEmpty();
    }

    /** Whether a property is looking for a failure, or for a smaller one. */
    boolean isTryingCases() {
        return test != null && test.isTryingCases();
    }

    synchronized void enter(StepFrame frame) {
        StepMethod.Kind kind = frame.method().kind();
        if (isPartOfCaller(frame)) {
            innermost.frames.add(frame);
        } else {
            calls++;
            innermost = innermost.call(
                    frame,
                    kind == StepMethod.Kind.TEST
                            ? "pass " + ++passes
                            : frame.method().name());
        }
    }

    synchronized void startRow(StepFrame frame) {
        innermost.startRow(frame);
    }

    synchronized void leave(@Nullable Object value, @Nullable Throwable thrown) {
        CallRecord ended = innermost;
        if (ended.frames.size() == 1 && ended.caller != null) {
            innermost = ended.caller;
        }
        ended.leave(value, thrown);
    }

    synchronized void caught(Throwable thrown) {
        if (!innermost.line().isFolded() && !(thrown instanceof ControlSignal)) {
            innermost.line().note("catches " + ValueTexts.ofThrown(thrown));
        }
    }

    synchronized void checkFailed(Failure failure) {
        innermost.checkFailed(failure);
    }

    /** What a callee changes shows in its callers' rows too, but for a class that is only being initialized. */
    synchronized void watch(Field field, StepMethod user) {
        boolean isBeingDeclared = StaticFields.isDeclaredBy(field, user);
        innermost.watch(field, isBeingDeclared);
        for (CallRecord call = innermost.caller; call != null && !isBeingDeclared; call = call.caller) {
            if (!call.frames.isEmpty()) {
                call.watch(field, false);
            }
        }
    }

    synchronized void print(String text) {
        innermost.line().print(text);
    }

    /** A test that makes one pass needs no level for it. */
    synchronized TracedCall finish() {
        TracedCall whole = root.finish(calls);
        if (passes != 1 || whole.calls().size() != 1) {
            return whole;
        }
        TracedCall pass = whole.calls().get(0);
        return new TracedCall(
                whole.name(),
                "",
                Optional.empty(),
                pass.start(),
                pass.lines(),
                pass.ending(),
                pass.ending() == TracedCall.Ending.THREW ? pass.result() : "",
                pass.blame());
    }

    private boolean isPartOfCaller(StepFrame frame) {
        return frame.method().kind() == (isIdle() ? StepMethod.Kind.STATEMENT : StepMethod.Kind.BLOCK);
    }
}
