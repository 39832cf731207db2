package litmus.internal.debug;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import litmus.internal.access.AccessLinks;
import org.jspecify.annotations.Nullable;

/**
 * Links evaluated code to the frame that it runs in: to its local variables, and to members that Java's rules of access
 * would hide. The host has turned each such use into an {@code invokedynamic}.
 */
public final class FrameLinks {
    /** Only one piece of code is evaluated at a time, though it may use several threads. */
    private static volatile @Nullable Running running;

    /** The watch is null for code that can change nothing. */
    record Running(
            Map<String, PausedFrame.Slot> locals, @Nullable ChangeWatch watch) {}

    private FrameLinks() {}

    static void setRunning(@Nullable Running next) {
        running = next;
    }

    /** The bootstrap method for reading or setting a local variable. */
    public static CallSite local(MethodHandles.Lookup caller, String name, MethodType type)
            throws ReflectiveOperationException {
        MethodHandle use = type.parameterCount() == 0
                ? own("getLocal", Object.class, String.class)
                : own("setLocal", void.class, String.class, Object.class);
        return new ConstantCallSite(use.bindTo(name).asType(type));
    }

    /** As {@link AccessLinks#member}, and notes the static fields that the code uses. */
    public static CallSite member(MethodHandles.Lookup caller, String name, MethodType type, int kind, String owner)
            throws ReflectiveOperationException {
        MethodHandle use = AccessLinks.use(caller, name, type, kind, owner);
        boolean isStaticField = kind == MethodHandleInfo.REF_getStatic || kind == MethodHandleInfo.REF_putStatic;
        return new ConstantCallSite((isStaticField ? watched(use) : use).asType(type));
    }

    /** Call this before evaluated code, or a method that it has called, uses a static field. */
    static void beforeStatic(Field field) {
        Running now = running;
        if (now != null
                && now.watch() != null
                && !field.getDeclaringClass().getModule().isNamed()) {
            now.watch().watch(field, () -> PausedFrame.read(field, null));
        }
    }

    static void beforeStatic(Class<?> owner, String name) {
        for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
            Stream.concat(Arrays.stream(type.getDeclaredFields()), Arrays.stream(type.getFields()))
                    .filter(field -> field.getName().equals(name) && Modifier.isStatic(field.getModifiers()))
                    .forEach(FrameLinks::beforeStatic);
        }
    }

    static @Nullable Object getLocal(String name) {
        return slot(name).getter().get();
    }

    static void setLocal(String name, @Nullable Object value) {
        slot(name).setter().accept(value);
    }

    private static PausedFrame.Slot slot(String name) {
        Running now = running;
        PausedFrame.Slot slot = now == null ? null : now.locals().get(name);
        if (now == null || slot == null) {
            throw new IllegalStateException(
                    "This code was written in the debugger, and its variable " + name + " is gone.");
        }
        if (now.watch() != null) {
            now.watch().watch(name, slot.getter());
        }
        return slot;
    }

    private static MethodHandle watched(MethodHandle use) throws ReflectiveOperationException {
        Field field = MethodHandles.reflectAs(Field.class, use);
        return MethodHandles.foldArguments(
                use, own("beforeStatic", void.class, Field.class).bindTo(field));
    }

    private static MethodHandle own(String name, Class<?> result, Class<?>... parameters)
            throws ReflectiveOperationException {
        return MethodHandles.lookup().findStatic(FrameLinks.class, name, MethodType.methodType(result, parameters));
    }
}
