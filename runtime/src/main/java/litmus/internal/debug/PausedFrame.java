package litmus.internal.debug;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import litmus.internal.result.SourceMap;
import litmus.internal.step.StepFrame;
import litmus.internal.step.StepMethod;
import litmus.internal.step.StepVariable;
import litmus.result.Location;
import org.jspecify.annotations.Nullable;

/** A call of the user's code at one of its lines. The lambdas that checks have made in it count as parts of it. */
final class PausedFrame {
    private static final int MOST_FRAMES = 500;
    private static final String CAPTURED = "val$";

    private final StepMethod method;
    private final int line;
    private final Map<String, Slot> slots = new LinkedHashMap<>();

    /** A local variable. */
    record Slot(FrameScope.Local local, Supplier<@Nullable Object> getter, Consumer<@Nullable Object> setter) {}

    private PausedFrame(StepFrame innermost) {
        this.method = whole(innermost).method();
        this.line = innermost.line();
        add(innermost);
    }

    /** Innermost first. */
    static List<PausedFrame> stackOf(@Nullable StepFrame top) {
        List<PausedFrame> stack = new ArrayList<>();
        for (StepFrame frame = top;
                frame != null && stack.size() < MOST_FRAMES;
                frame = whole(frame).caller()) {
            stack.add(new PausedFrame(frame));
        }
        return stack;
    }

    static PausedFrame of(StepFrame frame) {
        return new PausedFrame(frame);
    }

    /** The frame that the user takes this one to be. */
    static StepFrame whole(StepFrame frame) {
        StepFrame caller = frame.caller();
        return caller != null && frame.method().kind() == StepMethod.Kind.BLOCK ? whole(caller) : frame;
    }

    /** As {@link DebugReply.Frame#source}. */
    static String sourceOf(StepMethod method) {
        Location place = method.location(1);
        Class<?> owner = method.owner();
        boolean isOfCell = SourceMap.isInSession(new StackTraceElement(owner.getName(), "", place.sourceName(), 1));
        return place.file().isEmpty() || isOfCell || owner.getPackageName().isEmpty()
                ? place.sourceName()
                : owner.getPackageName().replace('.', '/') + "/" + place.file();
    }

    /** The object of the enclosing class that an object of an inner class keeps, if it does. */
    static Optional<Field> outerOf(Class<?> type) {
        return Arrays.stream(type.getDeclaredFields())
                .filter(field -> field.isSynthetic() && field.getName().startsWith("this$"))
                .findFirst();
    }

    static @Nullable Object read(Field field, @Nullable Object holder) {
        try {
            field.setAccessible(true);
            return field.get(holder);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** Keeps the values that its variables have now, whatever its {@code finally} blocks go on to do. */
    void freeze() {
        slots.replaceAll((name, live) -> {
            AtomicReference<@Nullable Object> value =
                    new AtomicReference<>(live.getter().get());
            return new Slot(live.local(), value::get, live.setter().andThen(value::set));
        });
    }

    StepMethod method() {
        return method;
    }

    int line() {
        return line;
    }

    /** By name. A local or anonymous class also sees the variables that it has captured, and the objects around it. */
    Map<String, Slot> locals() {
        Map<String, Slot> all = new LinkedHashMap<>(slots);
        Object self = slots.containsKey("this") ? slots.get("this").getter().get() : null;
        Class<?> type = method.owner();
        for (int depth = 1; self != null; depth++) {
            for (Field field : type.getDeclaredFields()) {
                if (field.isSynthetic() && field.getName().startsWith(CAPTURED)) {
                    String name = field.getName().substring(CAPTURED.length());
                    all.putIfAbsent(name, fixed(name, field, self));
                }
            }
            Field outer = outerOf(type).orElse(null);
            if (outer == null) {
                break;
            }
            all.put("this$" + depth, fixed("this$" + depth, outer, self));
            self = read(outer, self);
            type = outer.getType();
        }
        return all;
    }

    private static Slot fixed(String name, Field field, Object holder) {
        String descriptor = field.getType().descriptorString();
        // Such a field has no signature. As a raw type, its class would lose the type arguments of all its members.
        String arguments = Arrays.stream(field.getType().getTypeParameters())
                .map(variable -> "T" + variable.getName() + ";")
                .collect(joining());
        String signature = arguments.isEmpty() || !name.startsWith("this$")
                ? descriptor
                : descriptor.replace(";", "<" + arguments + ">;");
        return new Slot(new FrameScope.Local(name, descriptor, signature), () -> read(field, holder), value -> {
            throw new UnsupportedOperationException(name + " is final here.");
        });
    }

    /** The outer parts come first, so that their variables are listed first. */
    private void add(StepFrame part) {
        StepFrame caller = part.caller();
        if (caller != null && part.method().kind() == StepMethod.Kind.BLOCK) {
            add(caller);
        }
        for (StepVariable variable : part.variables()) {
            slots.put(
                    variable.name(),
                    new Slot(
                            new FrameScope.Local(variable.name(), variable.descriptor(), variable.signature()),
                            () -> part.value(variable),
                            value -> part.setValue(variable, value)));
        }
    }
}
