package litmus.internal.trace;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import litmus.internal.heap.ObjectView;
import litmus.internal.step.StepFrame;
import litmus.internal.step.StepMethod;
import litmus.internal.step.StepVariable;
import org.jspecify.annotations.Nullable;

/** The columns of one call's table: its locals, the fields of its object, and the static fields that it or its callees use. */
final class WatchedVariables {
    private static final List<Object> DEFAULTS = List.of(false, '\0', (byte) 0, (short) 0, 0, 0L, 0f, 0d);

    private final ValueTexts texts;
    private final Map<String, Field> statics = new LinkedHashMap<>();
    private final Map<String, SeenValue> seen = new HashMap<>();
    /** The first values of the fields that have not changed so far. */
    private final Map<String, String> unshown = new HashMap<>();

    /** A local may hide a cell's variable of the same name, which a callee can still change. */
    private final Set<String> localNames = new HashSet<>();

    private final Map<String, String> start = new LinkedHashMap<>();
    /** The locals at the last look. */
    private Map<StepFrame, List<StepVariable>> inScope = Map.of();

    WatchedVariables(ValueTexts texts) {
        this.texts = texts;
    }

    /** The parameters, and the first values of whatever else has changed. */
    Map<String, String> start() {
        return new LinkedHashMap<>(start);
    }

    void begin(StepFrame frame) {
        localNames.addAll(frame.method().variableNames());
        changes(List.of(frame), true).forEach(unshown::put);
        frame.method()
                .parameters()
                .forEach(parameter -> start.put(parameter.name(), requireNonNull(unshown.remove(parameter.name()))));
    }

    void watch(Field field, boolean isBeingDeclared) {
        String name = StaticFields.nameOf(field)
                + (localNames.contains(field.getName()) && StaticFields.isOfCell(field) ? " (top level)" : "");
        Field before = statics.put(name, field);
        if (isBeingDeclared) {
            seen.remove(name);
            unshown.remove(name);
        } else if (!field.equals(before)) {
            noteFirstValue(name, StaticFields.valueOf(field));
        }
    }

    /**
     * What has changed since the last look, by column.
     *
     * @param isOneLine whether only one line has run, so that the objects of variables that have gone are still known
     */
    Map<String, String> changes(Collection<StepFrame> frames, boolean isOneLine) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        inScope.forEach((frame, variables) -> variables.stream()
                .filter(variable -> isOneLine || variable.descriptor().length() == 1)
                .forEach(variable -> read(frame, variable, values)));
        inScope = new LinkedHashMap<>();
        Set<String> lasting = new HashSet<>(statics.keySet());
        for (StepFrame frame : frames) {
            inScope.put(frame, frame.variables());
            frame.variables().forEach(variable -> lasting.addAll(read(frame, variable, values)));
        }
        statics.forEach((name, field) -> values.put(name, StaticFields.valueOf(field)));
        Map<String, String> changes = new LinkedHashMap<>();
        values.forEach((name, value) -> change(name, value).ifPresent(text -> changes.put(name, text)));
        seen.keySet().retainAll(lasting);
        return changes;
    }

    private Optional<String> change(String name, @Nullable Object value) {
        SeenValue now = SeenValue.of(value);
        SeenValue before = seen.put(name, now);
        Optional<String> change = before == null ? Optional.of(texts.of(value)) : now.changeSince(before, name, texts);
        if (change.isPresent() && unshown.containsKey(name)) {
            start.put(name, unshown.remove(name));
        }
        return change;
    }

    /** Gives the columns that it fills. */
    private List<String> read(StepFrame frame, StepVariable variable, Map<String, @Nullable Object> values) {
        Object value = frame.value(variable);
        if (!variable.isThis()) {
            String name = variable.name() + (statics.containsKey(variable.name()) ? " (local)" : "");
            values.put(name, value);
            return List.of(name);
        }
        ObjectView self = ObjectView.of(value);
        Map<String, @Nullable Object> own = new LinkedHashMap<>();
        if (self.kind().hasElements()) {
            own.put("this", value);
        } else {
            self.fields().forEach(field -> own.put("this." + field.name(), field.value()));
        }
        // A constructor's object comes into view only after a line that may have set some of its fields.
        boolean isNew = frame.method().kind() == StepMethod.Kind.CONSTRUCTOR;
        own.forEach((name, field) -> {
            if (!seen.containsKey(name) && (!isNew || isDefault(field))) {
                noteFirstValue(name, field);
            }
        });
        values.putAll(own);
        return List.copyOf(own.keySet());
    }

    private void noteFirstValue(String name, @Nullable Object value) {
        seen.put(name, SeenValue.of(value));
        unshown.put(name, texts.of(value));
    }

    private static boolean isDefault(@Nullable Object value) {
        return value == null || DEFAULTS.stream().anyMatch(zero -> zero.equals(value));
    }
}
