package litmus.internal.debug;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import litmus.internal.heap.ObjectView;
import litmus.internal.run.RunningTests;
import litmus.internal.run.TestRun;
import litmus.internal.step.StepMethod;
import litmus.internal.value.Names;
import litmus.result.Failure;
import org.jspecify.annotations.Nullable;

/** Lists variables and their parts. What can be expanded gets a number, by which the front end asks for it. */
final class Inspector {
    private static final int PAGE = 100;
    private static final int SHORT_TEXT = 200;
    private static final int LONG_TEXT = 10_000;

    private final DebugTarget target;
    private final Map<Integer, Supplier<List<DebugReply.Entry>>> lists = new ConcurrentHashMap<>();
    private final Map<Integer, PausedFrame> frames = new ConcurrentHashMap<>();
    /** No number is used twice, so a late question cannot get another object's answer. */
    private final AtomicInteger lastReference = new AtomicInteger();

    private volatile Map<String, String> variables = Map.of();

    Inspector(DebugTarget target) {
        this.target = target;
    }

    void follow(Map<String, String> sessionVariables) {
        variables = sessionVariables;
    }

    /** Lets go of every object. */
    void clear() {
        lists.clear();
        frames.clear();
    }

    /** {@code remarks} stand above the frame's own variables. */
    DebugReply.Frame describe(PausedFrame frame, List<DebugReply.Entry> remarks) {
        int id = refer(() -> Stream.concat(remarks.stream(), entries(visibleIn(frame)).stream())
                .toList());
        frames.put(id, frame);
        StepMethod method = frame.method();
        TestRun test = method.kind() == StepMethod.Kind.TEST ? RunningTests.current() : null;
        return new DebugReply.Frame(
                id,
                test == null ? method.name() : "test \"" + test.test().name() + "\"",
                PausedFrame.sourceOf(method),
                frame.line(),
                refer(() -> entries(globals(method.owner()))));
    }

    Optional<PausedFrame> frame(int id) {
        return Optional.ofNullable(frames.get(id));
    }

    /** Empty for a reference from before the code last ran. */
    List<DebugReply.Entry> list(int reference) {
        return reference == 0
                ? entries(globals(null))
                : lists.getOrDefault(reference, List::of).get();
    }

    /** By name, all that the panel lists for a frame, or with none for the session. */
    Map<String, @Nullable Object> allIn(int frameId) {
        Optional<PausedFrame> frame = frame(frameId);
        Map<String, @Nullable Object> all =
                globals(frame.map(found -> found.method().owner()).orElse(null));
        frame.ifPresent(found -> all.putAll(visibleIn(found)));
        return all;
    }

    DebugReply.Entry entry(String name, @Nullable Object value) {
        return entry(name, value, SHORT_TEXT);
    }

    /** It expands to the values of the check's operands. */
    DebugReply.Entry failure(Failure failure) {
        List<DebugReply.Entry> operands = failure.operands().stream()
                .map(operand -> new DebugReply.Entry(operand.source(), operand.value(), "", 0))
                .toList();
        return new DebugReply.Entry(
                failure.type() + " failed", failure.message(), "", operands.isEmpty() ? 0 : refer(() -> operands));
    }

    DebugReply.Entry result(@Nullable Object value) {
        return void.class.equals(value) ? new DebugReply.Entry("", "", "void", 0) : entry("", value, LONG_TEXT);
    }

    private DebugReply.Entry entry(String name, @Nullable Object value, int length) {
        ObjectView view = ObjectView.of(value);
        boolean hasParts = view.size() > 0 || !view.fields().isEmpty();
        return new DebugReply.Entry(name, view.text(length), view.type(), hasParts ? refer(() -> parts(value, 0)) : 0);
    }

    private List<DebugReply.Entry> parts(@Nullable Object value, int from) {
        ObjectView view = ObjectView.of(value);
        List<DebugReply.Entry> parts = new ArrayList<>();
        if (from == 0) {
            view.fields().forEach(field -> parts.add(entry(field.name(), field.value())));
        }
        view.elements(from, PAGE).forEach(element -> parts.add(entry("[" + element.name() + "]", element.value())));
        int next = from + PAGE;
        if (view.size() > next) {
            parts.add(new DebugReply.Entry("…", (view.size() - next) + " more", "", refer(() -> parts(value, next))));
        }
        return parts;
    }

    /** Its locals and its class's static fields. To the user, a statement's own variables include the session's. */
    private Map<String, @Nullable Object> visibleIn(PausedFrame frame) {
        Map<String, @Nullable Object> visible = new LinkedHashMap<>();
        frame.locals()
                .forEach((name, slot) -> visible.put(
                        name.startsWith("this$")
                                ? ObjectView.of(slot.getter().get()).type() + ".this"
                                : name,
                        slot.getter().get()));
        Class<?> owner = frame.method().owner();
        if (!ScopeReader.isWrapper(owner)) {
            for (Field field : owner.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) && !field.isSynthetic() && !field.isEnumConstant()) {
                    visible.put(
                            Names.clean(owner.getSimpleName()) + "." + field.getName(), PausedFrame.read(field, null));
                }
            }
        } else if (frame.method().kind() == StepMethod.Kind.STATEMENT) {
            Map<String, @Nullable Object> globals = globals(owner);
            globals.keySet().removeAll(visible.keySet());
            visible.putAll(globals);
        }
        return visible;
    }

    private Map<String, @Nullable Object> globals(@Nullable Class<?> seenFrom) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        variables.forEach((name, wrapper) -> target.variable(seenFrom, wrapper, name)
                .ifPresent(field -> values.put(name, PausedFrame.read(field, null))));
        return values;
    }

    private List<DebugReply.Entry> entries(Map<String, @Nullable Object> values) {
        List<DebugReply.Entry> entries = new ArrayList<>();
        values.forEach((name, value) -> entries.add(entry(name, value)));
        return entries;
    }

    private int refer(Supplier<List<DebugReply.Entry>> list) {
        int reference = lastReference.incrementAndGet();
        lists.put(reference, list);
        return reference;
    }
}
