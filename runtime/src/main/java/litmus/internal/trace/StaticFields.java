package litmus.internal.trace;

import java.lang.reflect.Field;
import java.util.Optional;
import litmus.internal.step.StepMethod;
import litmus.internal.value.Names;
import org.jspecify.annotations.Nullable;

/** Reads the static fields that probed code has used, among them the variables of cells. */
final class StaticFields {
    private StaticFields() {}

    /** Empty if Java will not let it be read. */
    static Optional<Field> find(Class<?> owner, String name) {
        try {
            for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    if (field.getName().equals(name)) {
                        return Optional.of(field).filter(Field::trySetAccessible);
                    }
                }
            }
        } catch (LinkageError typeOfAnotherFieldIsMissing) {
            // Then it goes unwatched, as an interface's constant does.
        }
        return Optional.empty();
    }

    /** {@code total} for a cell's variable, and {@code Counter.total} for a class's. */
    static String nameOf(Field field) {
        return (isOfCell(field) ? "" : Names.clean(field.getDeclaringClass().getSimpleName()) + ".") + field.getName();
    }

    static boolean isOfCell(Field field) {
        return field.getDeclaringClass().getName().matches(".*\\$JShell\\$\\w+");
    }

    static @Nullable Object valueOf(Field field) {
        try {
            return field.get(null);
        } catch (IllegalAccessException | NoClassDefFoundError itsInitializerFailed) {
            return null;
        }
    }

    /** Whether this code is the field's declaration, before which it has no value to speak of. */
    static boolean isDeclaredBy(Field field, StepMethod method) {
        String owner = method.owner().getName().replaceFirst("_v\\d+$", "");
        return (method.kind() == StepMethod.Kind.STATEMENT || method.kind() == StepMethod.Kind.INITIALIZER)
                && owner.equals(field.getDeclaringClass().getName());
    }
}
