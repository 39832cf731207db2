package litmus.internal.heap;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How far this JVM may look into objects, and the ways into the JDK's. */
public final class HeapAccess {
    private static volatile Consumer<Class<?>> opener = type -> {};
    private static volatile boolean isClosed;

    private static final Map<String, MethodHandle> METHODS = new ConcurrentHashMap<>();
    private static final ClassValue<Map<String, Field>> FIELDS = new ClassValue<>() {
        @Override
        protected Map<String, Field> computeValue(Class<?> type) {
            Map<String, Field> fields = new LinkedHashMap<>();
            for (Class<?> each = type; each != null; each = each.getSuperclass()) {
                for (Field field : each.getDeclaredFields()) {
                    if (!Modifier.isStatic(field.getModifiers())) {
                        open(each);
                        field.setAccessible(true);
                        fields.putIfAbsent(field.getName(), field);
                    }
                }
            }
            return fields;
        }
    };

    private HeapAccess() {}

    /** Gives the means to open the package of one of the JDK's classes to this module. */
    public static void openWith(Consumer<Class<?>> packageOpener) {
        opener = packageOpener;
    }

    /** From now on every object is opaque. In a graded session, any object might be one of the tests'. */
    public static void closeForGood() {
        isClosed = true;
    }

    public static boolean isClosed() {
        return isClosed;
    }

    static boolean isOfJdk(Class<?> type) {
        return type.getModule().isNamed();
    }

    /** The object's own class, or else its nearest superclass of the JDK's. */
    static Class<?> jdkClassOf(Object object) {
        Class<?> type = object.getClass();
        while (!isOfJdk(type)) {
            type = type.getSuperclass();
        }
        return type;
    }

    /** The value of a field that the JDK declares. */
    static @Nullable Object field(Object owner, String name) {
        return field(owner, name, jdkClassOf(owner));
    }

    static @Nullable Object field(Object owner, String name, Class<?> type) {
        Field field = FIELDS.get(type).get(name);
        if (field == null) {
            throw new NoSuchFieldError(name);
        }
        return read(field, owner);
    }

    /** What the JDK's fields hold that are declared as collections or maps. */
    static List<Object> collectionsHeldBy(Object owner) {
        List<Object> held = new ArrayList<>();
        for (Field field : FIELDS.get(jdkClassOf(owner)).values()) {
            if (Iterable.class.isAssignableFrom(field.getType()) || Map.class.isAssignableFrom(field.getType())) {
                Object value = read(field, owner);
                if (value != null) {
                    held.add(value);
                }
            }
        }
        return held;
    }

    static @Nullable Object read(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** Calls the JDK's own version of a method, even if the user's subclass overrides it. Its parameters are ints. */
    static Object callAsSuper(Object owner, String name, Object... arguments) {
        Class<?> type = jdkClassOf(owner);
        MethodHandle method = METHODS.computeIfAbsent(type.getName() + "." + name, key -> {
            try {
                open(type);
                Method found = arguments.length == 0 ? type.getMethod(name) : type.getMethod(name, int.class);
                return MethodHandles.privateLookupIn(type, MethodHandles.lookup())
                        .unreflectSpecial(found, type);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(e.getMessage(), e);
            }
        });
        try {
            return arguments.length == 0 ? method.invoke(owner) : method.invoke(owner, arguments[0]);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable impossible) {
            throw new LinkageError(impossible.getMessage(), impossible);
        }
    }

    /** The first characters, read through the buffer's superclass, whose methods take no lock. */
    static String startOf(StringBuffer buffer, int limit) {
        int end = Math.min(limit, (int) requireNonNull(field(buffer, "count")));
        try {
            return (String) MethodHandles.privateLookupIn(StringBuffer.class, MethodHandles.lookup())
                    .findSpecial(
                            StringBuffer.class.getSuperclass(),
                            "substring",
                            MethodType.methodType(String.class, int.class, int.class),
                            StringBuffer.class)
                    .invoke(buffer, 0, end);
        } catch (IndexOutOfBoundsException shortenedMeanwhile) {
            return startOf(buffer, end / 2);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable impossible) {
            throw new LinkageError(impossible.getMessage(), impossible);
        }
    }

    private static void open(Class<?> type) {
        if (!type.getModule().isOpen(type.getPackageName(), HeapAccess.class.getModule())) {
            opener.accept(type);
        }
    }
}
