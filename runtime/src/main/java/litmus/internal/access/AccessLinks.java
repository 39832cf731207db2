package litmus.internal.access;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Links the {@code invokedynamic} that the host has put in the place of an instruction which the JVM would refuse. Classes and
 * descriptors come as texts, since the JVM checks access to each class that a constant names. A {@code kind} is one of
 * {@link MethodHandleInfo}'s.
 */
public final class AccessLinks {
    private AccessLinks() {}

    /** The bootstrap method for a use of a member. */
    public static CallSite member(MethodHandles.Lookup caller, String name, MethodType type, int kind, String owner)
            throws ReflectiveOperationException {
        return new ConstantCallSite(use(caller, name, type, kind, owner).asType(type));
    }

    /** Does to the operands of {@code type} what the instruction would have done. */
    public static MethodHandle use(MethodHandles.Lookup caller, String name, MethodType type, int kind, String owner)
            throws ReflectiveOperationException {
        if (kind == MethodHandleInfo.REF_newInvokeSpecial) {
            // In the place of the object that NEW would have left twice, the stack holds two nulls.
            MethodHandle constructor = find(caller, name, type.dropParameterTypes(0, 2), kind, owner);
            return MethodHandles.dropArguments(constructor, 0, Object.class, Object.class);
        }
        boolean isVirtual = kind == MethodHandleInfo.REF_invokeVirtual;
        return find(caller, name, isVirtual ? type.dropParameterTypes(0, 1) : type, kind, owner);
    }

    /** The bootstrap method that stands in for {@code bootstrap}, where a call's type has {@code Object} for some classes. */
    public static CallSite erased(
            MethodHandles.Lookup caller,
            String name,
            MethodType type,
            String descriptor,
            MethodHandle bootstrap,
            Object... arguments)
            throws Throwable {
        List<Object> all = new ArrayList<>(List.of(caller, name, typeOf(descriptor, caller)));
        all.addAll(List.of(arguments));
        CallSite site = (CallSite) bootstrap.invokeWithArguments(all);
        return new ConstantCallSite(site.dynamicInvoker().asType(type));
    }

    /** The bootstrap method for a lambda or a method reference, as {@link LambdaMetafactory#metafactory} is. */
    public static CallSite lambda(
            MethodHandles.Lookup caller,
            String name,
            MethodType type,
            MethodType implemented,
            MethodType instantiated,
            int kind,
            String owner,
            String member,
            String descriptor)
            throws Throwable {
        MethodHandle body = find(caller, member, typeOf(descriptor, caller), kind, owner);
        // The lambda's class may not call the body itself, so it captures a handle and calls that.
        Class<?> result = body.type().returnType();
        MethodHandle erased = body.asType(
                body.type().erase().changeReturnType(result.getModule().isNamed() ? result : Object.class));
        MethodType capturing = MethodType.methodType(
                        type.returnType(), erased.type().parameterList().subList(0, type.parameterCount()))
                .insertParameterTypes(0, MethodHandle.class);
        MethodHandle factory = LambdaMetafactory.metafactory(
                        caller, name, capturing, implemented, MethodHandles.exactInvoker(erased.type()), instantiated)
                .getTarget()
                .bindTo(erased);
        return new ConstantCallSite(
                type.parameterCount() == 0
                        ? MethodHandles.constant(type.returnType(), factory.invoke())
                        : factory.asType(type));
    }

    /** Throws what the JVM would have thrown in the caller, whose code it can no longer describe. */
    public static void checkNotNull(@Nullable Object value, String message) throws Throwable {
        if (value == null) {
            throw withoutTopFrame(new NullPointerException(message));
        }
    }

    /** For a method that does the work of one instruction of its caller. */
    public static Throwable withoutTopFrame(Throwable thrown) {
        StackTraceElement[] stack = thrown.getStackTrace();
        thrown.setStackTrace(Arrays.copyOfRange(stack, Math.min(1, stack.length), stack.length));
        return thrown;
    }

    /** For a method or a constructor, {@code type} has no receiver. */
    private static MethodHandle find(
            MethodHandles.Lookup caller, String name, MethodType type, int kind, String internalName)
            throws ReflectiveOperationException {
        Class<?> owner = typeOf("()L" + internalName + ";", caller).returnType();
        MethodHandles.Lookup inside =
                owner.getModule().isNamed() ? caller : MethodHandles.privateLookupIn(owner, caller);
        MethodHandle found = switch (kind) {
            case MethodHandleInfo.REF_getField -> inside.findGetter(owner, name, type.returnType());
            case MethodHandleInfo.REF_putField -> inside.findSetter(owner, name, type.lastParameterType());
            case MethodHandleInfo.REF_getStatic -> inside.findStaticGetter(owner, name, type.returnType());
            case MethodHandleInfo.REF_putStatic -> inside.findStaticSetter(owner, name, type.lastParameterType());
            case MethodHandleInfo.REF_invokeStatic -> inside.findStatic(owner, name, type);
            case MethodHandleInfo.REF_newInvokeSpecial ->
                inside.findConstructor(owner, type.changeReturnType(void.class));
            default -> inside.findVirtual(owner, name, type);
        };
        return found.asFixedArity();
    }

    private static MethodType typeOf(String descriptor, MethodHandles.Lookup caller) {
        return MethodType.fromMethodDescriptorString(
                descriptor, caller.lookupClass().getClassLoader());
    }
}
