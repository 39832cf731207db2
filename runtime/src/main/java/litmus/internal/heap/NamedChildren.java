package litmus.internal.heap;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import litmus.internal.value.InstanceFields;

/** The fields of an object. Of those that the JDK declares, a student thinks only of a few. */
final class NamedChildren {
    private record NamedField(String name, Field field) {}

    private static final ClassValue<List<NamedField>> FIELDS = new ClassValue<>() {
        @Override
        protected List<NamedField> computeValue(Class<?> type) {
            List<NamedField> fields = new ArrayList<>();
            if (type.getSuperclass() != null) {
                fields.addAll(get(type.getSuperclass()));
            }
            for (Field field : shownFieldsOf(type)) {
                String name = nameOf(field);
                fields.replaceAll(inherited -> inherited.name().equals(name) ? hidden(inherited.field()) : inherited);
                fields.add(new NamedField(name, field));
            }
            return List.copyOf(fields);
        }
    };

    private NamedChildren() {}

    static List<Child> of(Object object, boolean hasContents) {
        List<Child> children = new ArrayList<>(hasContents ? List.of() : ofJdk(object));
        for (NamedField each : FIELDS.get(object.getClass())) {
            children.add(new Child(each.name(), HeapAccess.read(each.field(), object)));
        }
        return children;
    }

    /** The fields that are declared with the user's class itself, or with one of the user's types above it. */
    static List<String> linksOf(Class<?> type) {
        return FIELDS.get(type).stream()
                .filter(each -> !HeapAccess.isOfJdk(each.field().getType())
                        && each.field().getType().isAssignableFrom(type))
                .map(NamedField::name)
                .toList();
    }

    private static List<Field> shownFieldsOf(Class<?> type) {
        if (HeapAccess.isOfJdk(type)) {
            // Such as the x and y of a java.awt.Point.
            return Stream.of(type.getDeclaredFields())
                    .filter(field -> Modifier.isPublic(field.getModifiers())
                            && !Modifier.isStatic(field.getModifiers())
                            && field.trySetAccessible())
                    .toList();
        }
        // An inner class's link to its outer object would tie every node to its list.
        return InstanceFields.declaredBy(type).stream()
                .filter(field -> !field.isSynthetic() || field.getName().startsWith("val$"))
                .toList();
    }

    /** What an anonymous class or a lambda has captured is in fields that the compiler names. */
    private static String nameOf(Field field) {
        return field.getDeclaringClass().isHidden()
                ? field.getName().replace("arg$", "captured ")
                : field.isSynthetic() ? field.getName().replace("val$", "") : field.getName();
    }

    private static NamedField hidden(Field field) {
        return new NamedField(ObjectView.nameOf(field.getDeclaringClass()) + "." + field.getName(), field);
    }

    private static List<Child> ofJdk(Object object) {
        Class<?> type = HeapAccess.jdkClassOf(object);
        if (object instanceof Optional<?> optional) {
            return optional.isPresent() ? List.of(new Child("value", optional.get())) : List.of();
        } else if (object instanceof AtomicReference<?> reference) {
            return List.of(new Child("value", reference.get()));
        } else if (object instanceof Throwable) {
            return ofThrowable(object);
        } else if (type == Object.class || !type.getName().startsWith("java.util.")) {
            return List.of();
        } else if (Map.Entry.class.isAssignableFrom(type)) {
            return ofEntry((Map.Entry<?, ?>) object, type);
        } else if (type == object.getClass() && (object instanceof Collection || object instanceof Map)) {
            // A view that cannot be read, as it would call the collection behind it.
            return HeapAccess.collectionsHeldBy(object).stream()
                    .filter(held -> !HeapAccess.isOfJdk(held.getClass()))
                    .limit(1)
                    .map(held -> new Child("view of", held))
                    .toList();
        }
        return List.of();
    }

    @SuppressWarnings("ReferenceEquality")
    private static List<Child> ofThrowable(Object thrown) {
        Child message = new Child("message", HeapAccess.field(thrown, "detailMessage", Throwable.class));
        Object cause = HeapAccess.field(thrown, "cause", Throwable.class);
        return cause == null || cause == thrown ? List.of(message) : List.of(message, new Child("cause", cause));
    }

    private static List<Child> ofEntry(Map.Entry<?, ?> entry, Class<?> type) {
        if (type.getName().startsWith("java.util.Collections$")) {
            return of(requireNonNull(HeapAccess.field(entry, "e")), false);
        }
        return type == entry.getClass()
                ? List.of(new Child("key", entry.getKey()), new Child("value", entry.getValue()))
                : List.of(
                        new Child("key", HeapAccess.field(entry, "key")),
                        new Child("value", HeapAccess.field(entry, "value")));
    }
}
