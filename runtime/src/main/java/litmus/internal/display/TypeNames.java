package litmus.internal.display;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.Set;
import litmus.internal.value.Values;
import org.jspecify.annotations.Nullable;

/** Knows a value by the names of its supertypes. An {@code instanceof} would load AWT or JDBC for every result. */
final class TypeNames {
    private static final ClassValue<Set<String>> NAMES = new ClassValue<>() {
        @Override
        protected Set<String> computeValue(Class<?> type) {
            Set<String> names = new HashSet<>(Set.of(type.getName()));
            if (type.getSuperclass() != null) {
                names.addAll(get(type.getSuperclass()));
            }
            for (Class<?> implemented : type.getInterfaces()) {
                names.addAll(get(implemented));
            }
            return Set.copyOf(names);
        }
    };

    private TypeNames() {}

    static boolean isA(@Nullable Object value, String typeName) {
        return !Values.isPlain(value)
                && NAMES.get(requireNonNull(value).getClass()).contains(typeName);
    }
}
