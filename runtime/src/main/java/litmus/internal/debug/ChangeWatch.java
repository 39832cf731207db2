package litmus.internal.debug;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import litmus.internal.heap.ObjectKind;
import litmus.internal.heap.ObjectView;
import org.jspecify.annotations.Nullable;

/** Tells whether evaluated code has changed a variable, or any object that the variable leads to. */
final class ChangeWatch {
    /** More than this many values are not compared, and count as changed. */
    private static final int MOST_VALUES = 200_000;

    private final Map<Object, Watched> watched = new HashMap<>();

    private record Watched(Supplier<@Nullable Object> variable, Optional<List<@Nullable Object>> before) {}

    /** Call this before each use of the variable. Only the first call with a key counts. */
    synchronized void watch(Object key, Supplier<@Nullable Object> variable) {
        if (!watched.containsKey(key)) {
            watched.put(key, new Watched(variable, contents(variable.get())));
        }
    }

    synchronized boolean hasChanged() {
        return !watched.values().stream()
                .allMatch(each -> each.before()
                        .flatMap(before -> contents(each.variable().get()).filter(after -> areSame(before, after)))
                        .isPresent());
    }

    /** The value and all that it leads to. Empty if that cannot be seen, as in a scanner. */
    private static Optional<List<@Nullable Object>> contents(@Nullable Object root) {
        List<@Nullable Object> found = new ArrayList<>(Collections.singleton(root));
        Set<@Nullable Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int at = 0; at < found.size(); at++) {
            ObjectView view = ObjectView.of(found.get(at));
            // The JDK's lambdas and comparators are opaque too, but have no state.
            boolean isFunction =
                    found.get(at) instanceof Comparator || view.type().equals("lambda");
            if ((view.kind() == ObjectKind.OPAQUE && !isFunction) || (long) found.size() + view.size() > MOST_VALUES) {
                return Optional.empty();
            } else if (view.kind() == ObjectKind.TEXT) {
                found.add(view.text(MOST_VALUES));
            } else if (view.kind() != ObjectKind.VALUE && seen.add(found.get(at))) {
                view.fields().forEach(field -> found.add(field.value()));
                view.elements(0, view.size())
                        .forEach(element -> Collections.addAll(found, element.key(), element.value()));
            }
        }
        return Optional.of(found);
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean areSame(List<@Nullable Object> before, List<@Nullable Object> after) {
        return before.size() == after.size()
                && IntStream.range(0, before.size()).allMatch(at -> {
                    Object value = before.get(at);
                    return value == after.get(at)
                            || (ObjectView.of(value).kind() == ObjectKind.VALUE
                                    && Objects.equals(value, after.get(at)));
                });
    }
}
