package litmus.internal.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import litmus.internal.heap.HeapRecorder;
import litmus.internal.heap.HeapStep;
import litmus.internal.heap.ObjectView;
import litmus.internal.run.RunningTests;
import litmus.internal.run.TestRun;
import litmus.internal.step.StepFrame;
import litmus.internal.step.StepMethod;
import litmus.internal.step.Steps;
import litmus.internal.stop.ControlSignal;
import litmus.result.Failure;
import litmus.result.Location;
import org.jspecify.annotations.Nullable;

/** Records the stack and the heap before each line, for {@code --draw}. It follows the threads of cells and tests, and no others. */
final class HeapTracer implements Tracer {
    private static final int LONGEST_OUTPUT = 2_000;

    private final BooleanSupplier ownsThread;
    private final TraceLimits limits = new TraceLimits();
    private final HeapRecorder heap = new HeapRecorder();
    private final List<HeapStep> steps = new CopyOnWriteArrayList<>();
    private final Map<String, Field> cellsVariables = new LinkedHashMap<>();
    private final List<OpenCall> stack = new ArrayList<>();
    private final StringBuilder printed = new StringBuilder();
    /** The thread that is being followed, while it runs the user's code. Only it touches the stack. */
    private final AtomicReference<@Nullable Thread> followed = new AtomicReference<>();

    private Map<String, Field> statics = cellsVariables;
    private @Nullable StepFrame ignored;
    private int calls;
    private boolean hasUnshownEnd;

    private record OpenCall(int id, StepFrame frame) {}

    HeapTracer(BooleanSupplier ownsThread, List<Field> variables) {
        this.ownsThread = ownsThread;
        variables.forEach(field -> cellsVariables.put(field.getName(), field));
    }

    @Override
    public boolean wantsCall() {
        return !limits.isStopped() && (followed.get() == null || (isFollowed() && ignored == null));
    }

    @Override
    public void entered(StepFrame frame) {
        limits.record(() -> {
            StepMethod.Kind kind = frame.method().kind();
            if (!isFollowed()) {
                boolean isTest = RunningTests.streamOwner() != null
                        && Thread.currentThread().getName().equals("test");
                if (!((isTest || kind == StepMethod.Kind.STATEMENT)
                        && ownsThread.getAsBoolean()
                        && followed.compareAndSet(null, Thread.currentThread()))) {
                    return;
                }
                // A test may run in a fresh copy, which has variables of its own.
                statics = isTest ? new LinkedHashMap<>() : cellsVariables;
                hasUnshownEnd = !isTest;
            } else if (stack.size() == 1 && TraceTarget.isShowingValue()) {
                ignored = frame;
                return;
            }
            stack.add(new OpenCall(++calls, frame));
        });
    }

    @Override
    public void line(StepFrame frame) {
        if (isInnermost(frame) && !limits.isStopped()) {
            step(frame, "", Map.of());
        } else {
            frame.skipLine(this);
        }
    }

    @Override
    public void returned(StepFrame frame, @Nullable Object value) {
        StepMethod method = frame.method();
        if (isInnermost(frame) && method.kind() == StepMethod.Kind.TEST) {
            step(frame, "The test has ended", Map.of());
        } else if (isInnermost(frame) && !isPartOfCaller(frame)) {
            String result = method.returnsValue() ? " " + ObjectView.of(value).label() : "";
            step(
                    frame,
                    method.name() + " returns" + result,
                    method.returnsValue() ? Collections.singletonMap(HeapRecorder.RETURNED, value) : Map.of());
        }
        leave(frame);
    }

    @Override
    public void threw(StepFrame frame, Throwable thrown) {
        if (isInnermost(frame) && !(thrown instanceof ControlSignal)) {
            step(
                    frame,
                    (isPartOfCaller(frame) ? "It" : frame.method().name()) + " throws " + ValueTexts.ofThrown(thrown),
                    Map.of());
        }
        leave(frame);
    }

    @Override
    public void checkFailed(Failure failure) {
        if (isFollowed()) {
            step(
                    stack.get(stack.size() - 1).frame(),
                    "The check fails: " + ValueTexts.shortened(failure.message()),
                    Map.of());
        }
    }

    @Override
    public void usesField(StepFrame frame, Class<?> owner, String name) {
        if (isInnermost(frame)) {
            limits.record(() -> StaticFields.find(owner, name)
                    .filter(field -> StaticFields.isOfCell(field) || !isConstant(field))
                    .ifPresent(field -> statics.put(StaticFields.nameOf(field), field)));
        }
    }

    @Override
    public void printed(byte[] bytes, int offset, int length) {
        if (isFollowed() && printed.length() < LONGEST_OUTPUT) {
            printed.append(new String(bytes, offset, Math.min(length, LONGEST_OUTPUT), UTF_8));
        }
    }

    @Override
    public Trace finish() {
        Steps.remove(this);
        if (hasUnshownEnd && followed.get() == null) {
            add(Location.UNKNOWN, "The cell has ended", Map.of());
        }
        String note = limits.whyStopped();
        limits.stop("finished");
        return new Trace(List.of(), List.copyOf(steps), note);
    }

    private void step(StepFrame frame, String note, Map<String, @Nullable Object> extra) {
        TestRun test = RunningTests.streamOwner();
        if (test == null || !test.isTryingCases()) {
            add(frame.place(), note, extra);
        }
    }

    private void add(Location where, String note, Map<String, @Nullable Object> extra) {
        if (steps.size() == HeapStep.MOST) {
            limits.stop("Only the first " + HeapStep.MOST + " steps are shown.");
        }
        if (!limits.isStopped()) {
            limits.record(() -> {
                List<HeapRecorder.Scope> scopes = scopes();
                scopes.get(scopes.size() - 1).variables().putAll(extra);
                scopes.removeIf(scope -> scope.id() == 0 && scope.variables().isEmpty() && !hasUnshownEnd);
                steps.add(new HeapStep(where, note, printed.toString().replace("\r\n", "\n"), heap.snapshot(scopes)));
                printed.setLength(0);
            });
        }
    }

    private List<HeapRecorder.Scope> scopes() {
        List<HeapRecorder.Scope> scopes =
                new ArrayList<>(List.of(new HeapRecorder.Scope(0, "Variables", new LinkedHashMap<>())));
        statics.forEach((name, field) -> scopes.get(0).variables().put(name, StaticFields.valueOf(field)));
        for (OpenCall call : stack) {
            StepFrame frame = call.frame();
            if (!isPartOfCaller(frame)) {
                scopes.add(new HeapRecorder.Scope(call.id(), frame.method().name(), new LinkedHashMap<>()));
            }
            frame.variables()
                    .forEach(variable ->
                            scopes.get(scopes.size() - 1).variables().put(variable.name(), frame.value(variable)));
        }
        return scopes;
    }

    private void leave(StepFrame frame) {
        if (isInnermost(frame)) {
            stack.remove(stack.size() - 1);
            if (stack.isEmpty()) {
                followed.set(null);
            }
        } else if (frame.equals(ignored)) {
            ignored = null;
        }
    }

    @SuppressWarnings("ReferenceEquality") // The user may have overridden equals.
    private boolean isFollowed() {
        return Thread.currentThread() == followed.get();
    }

    private boolean isInnermost(StepFrame frame) {
        return isFollowed()
                && !stack.isEmpty()
                && stack.get(stack.size() - 1).frame().equals(frame);
    }

    private static boolean isPartOfCaller(StepFrame frame) {
        return frame.method().kind() == StepMethod.Kind.STATEMENT
                || frame.method().kind() == StepMethod.Kind.BLOCK;
    }

    private static boolean isConstant(Field field) {
        return Modifier.isFinal(field.getModifiers())
                && (field.isEnumConstant() || field.getType().isPrimitive() || field.getType() == String.class);
    }
}
