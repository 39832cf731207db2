package litmus.internal.trace;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import litmus.internal.heap.ObjectKind;
import litmus.internal.heap.ObjectView;
import org.jspecify.annotations.Nullable;

/** A value as it once was, with its fields and elements some way down. It keeps no object alive. */
final class SeenValue {
    private static final int MOST_PARTS = 1_000;
    private static final int DEEPEST = 5;
    private static final int MOST_CHANGES = 4;

    /** The value itself if it cannot change, and otherwise a weak reference to the object. */
    private final @Nullable Object held;

    private final ObjectKind kind;
    private final int size;
    private final String text;
    /** By what follows a variable's name, such as {@code .next} or {@code [2]}. */
    private Map<String, SeenValue> parts = Map.of();

    private boolean hasAllElements;

    private SeenValue(@Nullable Object value, ObjectView view) {
        this.kind = view.kind();
        this.held = kind == ObjectKind.VALUE || value == null ? value : new WeakReference<>(value);
        this.size = view.size();
        this.text = kind == ObjectKind.TEXT ? view.text(MOST_PARTS) : "";
    }

    /** The nearest parts are taken first. */
    static SeenValue of(@Nullable Object value) {
        record Waiting(SeenValue seen, ObjectView view, List<Object> path) {}
        ObjectView whole = ObjectView.of(value);
        SeenValue root = new SeenValue(value, whole);
        Deque<Waiting> waiting = new ArrayDeque<>();
        if (root.mayHaveParts()) {
            waiting.add(new Waiting(root, whole, List.of(requireNonNull(value))));
        }
        for (int room = MOST_PARTS; room > 0 && !waiting.isEmpty(); ) {
            Waiting next = waiting.remove();
            Map<String, @Nullable Object> children = new LinkedHashMap<>();
            next.view().fields().forEach(field -> children.put("." + field.name(), field.value()));
            next.view().elements(0, room).forEach(element -> children.put("[" + element.name() + "]", element.value()));
            next.seen().hasAllElements = next.view().size() <= room;
            next.seen().parts = new LinkedHashMap<>();
            room -= children.size();
            children.forEach((name, child) -> {
                ObjectView view = ObjectView.of(child);
                SeenValue part = new SeenValue(child, view);
                next.seen().parts.put(name, part);
                if (part.mayHaveParts()
                        && next.path().size() < DEEPEST
                        && next.path().stream().noneMatch(part::is)) {
                    waiting.add(new Waiting(
                            part,
                            view,
                            Stream.concat(next.path().stream(), Stream.of(child))
                                    .toList()));
                }
            });
        }
        return root;
    }

    /** Its new value, or lines such as {@code p.x = 3}; empty if nothing has changed. */
    Optional<String> changeSince(SeenValue before, String name, ValueTexts texts) {
        Map<String, String> changes = new LinkedHashMap<>();
        compare(before, name, texts, changes);
        if (changes.isEmpty() || changes.containsKey(name)) {
            return Optional.ofNullable(changes.get(name));
        }
        return Optional.of(changes.entrySet().stream()
                        .limit(MOST_CHANGES)
                        .map(change -> change.getKey()
                                + (change.getValue().isEmpty() ? " is removed" : " = " + change.getValue()))
                        .collect(joining("\n"))
                + (changes.size() > MOST_CHANGES ? "\n…" : ""));
    }

    private void compare(SeenValue before, String path, ValueTexts texts, Map<String, String> changes) {
        if (!before.is(value()) || !text.equals(before.text)) {
            changes.put(path, texts.of(value()));
            return;
        }
        Map<String, String> inside = new LinkedHashMap<>();
        // When a list shrinks or a set changes, its elements move to other places.
        boolean hasMoved = size < before.size ? kind != ObjectKind.MAP : (size > before.size && kind == ObjectKind.SET);
        for (Map.Entry<String, SeenValue> part : parts.entrySet()) {
            SeenValue earlier = before.parts.get(part.getKey());
            if (hasMoved || inside.size() > MOST_CHANGES) {
                break;
            } else if (earlier != null) {
                part.getValue().compare(earlier, path + part.getKey(), texts, inside);
            } else if (before.hasAllElements) {
                inside.put(path + part.getKey(), texts.of(part.getValue().value()));
            }
        }
        if (kind == ObjectKind.MAP && hasAllElements) {
            before.parts.keySet().stream()
                    .filter(key -> !parts.containsKey(key))
                    .forEach(key -> inside.put(path + key, ""));
        }
        if (inside.isEmpty() && size != before.size) {
            inside.put(path + ".size()", Integer.toString(size));
        }
        String whole = kind.hasElements() && !inside.isEmpty() ? texts.of(value()) : "…";
        changes.putAll(whole.contains("…") ? inside : Map.of(path, whole));
    }

    private boolean mayHaveParts() {
        return kind.hasElements() || kind == ObjectKind.OBJECT || kind == ObjectKind.RECORD;
    }

    /** An unchanging value is the JDK's own, and so is its {@code equals}. */
    private boolean is(@Nullable Object value) {
        if (held instanceof WeakReference<?> reference) {
            return value != null && isSame(reference.get(), value);
        }
        return (held == null || value == null)
                ? isSame(held, value)
                : (held.getClass() == value.getClass() && held.equals(value));
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean isSame(@Nullable Object first, @Nullable Object second) {
        return first == second;
    }

    private @Nullable Object value() {
        return held instanceof WeakReference<?> reference ? reference.get() : held;
    }
}
