package litmus.internal.value;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;

/** Which fields of an object may be shown. */
public final class InstanceFields {
    private InstanceFields() {}

    /** Those that reflection may read. The JDK's and Litmus's classes have none, as theirs hold the whole session. */
    public static List<Field> declaredBy(Class<?> type) {
        if (type.getModule().isNamed() || isLitmusInternal(type)) {
            return List.of();
        }
        return Stream.of(type.getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible())
                .toList();
    }

    public static boolean isLitmusInternal(Class<?> type) {
        return type.getName().startsWith("litmus.internal.")
                && type.getProtectionDomain().equals(InstanceFields.class.getProtectionDomain());
    }
}
