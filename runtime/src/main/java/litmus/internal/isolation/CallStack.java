package litmus.internal.isolation;

import java.io.ObjectStreamClass;
import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Iterator;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Tells from the stack for whom a call is made. The JDK and shared libraries work for whoever called them, so the
 * nearest frame of anyone else decides. A thread that has no such frame may have been started by the student.
 */
final class CallStack {
    /** A method reference has only a hidden frame. */
    private static final StackWalker STACK =
            StackWalker.getInstance(Set.of(Option.RETAIN_CLASS_REFERENCE, Option.SHOW_HIDDEN_FRAMES));

    private static final Set<String> PLAIN_MODULES =
            Set.of("java.base", "java.instrument", "java.logging", "java.sql", "jdk.jfr", "jdk.unsupported");

    private static final Set<String> REFLECTION_PACKAGES =
            Set.of("java.lang.reflect", "java.lang.invoke", "jdk.internal.reflect");

    private static final Set<Origin> SHARED = Set.of(Origin.JDK, Origin.LIBRARY);

    private final Function<Class<?>, Origin> origins;

    CallStack(Function<Class<?>, Origin> origins) {
        this.origins = origins;
    }

    /** For what Litmus does on its own account, even below the student's frames, such as loading its classes. */
    boolean isTrusted() {
        return STACK.walk(frames -> judge(frames, true, type -> false));
    }

    /** For what belongs to the tests. Litmus, too, then works for its caller, as when it shows a value. */
    boolean worksForTests() {
        return STACK.walk(frames -> judge(frames, false, type -> false));
    }

    /**
     * Outside a few plain modules the JDK has objects that call any method by name, such as Swing's table of defaults. A
     * student could hand one to a test, so there a frame of the JDK counts as the student's.
     */
    boolean mayReflectOn(Origin target) {
        return STACK.walk(frames -> judge(
                frames,
                target != Origin.TESTS,
                type -> type.getModule().isNamed()
                        && !PLAIN_MODULES.contains(type.getModule().getName())
                        && !type.getName().startsWith("java.awt.Component")));
    }

    /** Whether one of the JDK's frames above all others is this. */
    boolean includesInJdk(Predicate<StackFrame> wanted) {
        return STACK.walk(frames -> frames.dropWhile(CallStack::isGuard)
                .takeWhile(frame -> origins.apply(frame.getDeclaringClass()) == Origin.JDK)
                .anyMatch(wanted));
    }

    /** The patched method that is asking, as in {@code Security.addProvider}. */
    String askingMethod() {
        StackFrame frame = STACK.walk(
                        frames -> frames.dropWhile(CallStack::isGuard).findFirst())
                .orElseThrow();
        return frame.getDeclaringClass().getSimpleName() + "." + frame.getMethodName();
    }

    /** The class that has called the JDK's method, past those of its frames that only lead to the patched one. */
    Class<?> caller(Predicate<StackFrame> leadsThere) {
        return STACK.walk(frames -> frames.dropWhile(CallStack::isGuard)
                        .skip(1)
                        .dropWhile(leadsThere)
                        .findFirst())
                .<Class<?>>map(StackFrame::getDeclaringClass)
                .orElse(Method.class);
    }

    /** Whether the class calls what its own code names, and not whatever it is told to. */
    boolean actsForItself(Class<?> caller) {
        return origins.apply(caller) != Origin.STUDENT
                && !isStandIn(caller)
                && !REFLECTION_PACKAGES.contains(caller.getPackageName());
    }

    /** Whether one of the frames above the student's and the tests' is this. */
    boolean includesInSharedCode(Predicate<StackFrame> wanted) {
        return STACK.walk(frames -> frames.dropWhile(CallStack::isGuard)
                .takeWhile(frame -> SHARED.contains(origins.apply(frame.getDeclaringClass())))
                .anyMatch(wanted));
    }

    /** Whether the JDK's serialization is itself reflecting, and not some code that it has called. */
    boolean isSerializing() {
        return STACK.walk(frames -> frames.dropWhile(CallStack::isGuard)
                .map(frame -> frame.getDeclaringClass().getNestHost())
                .dropWhile(type -> type != SerializedLambda.class
                        && (type == Class.class || REFLECTION_PACKAGES.contains(type.getPackageName())))
                .limit(1)
                .anyMatch(type -> type == SerializedLambda.class || type == ObjectStreamClass.class));
    }

    private boolean judge(Stream<StackFrame> frames, boolean litmusDecides, Predicate<Class<?>> isSuspectInJdk) {
        boolean sawLitmus = false;
        for (Iterator<StackFrame> each = frames.dropWhile(CallStack::isGuard).iterator(); each.hasNext(); ) {
            StackFrame frame = each.next();
            Class<?> type = frame.getDeclaringClass();
            if (isStandIn(type)) {
                // A proxy finds its interfaces' methods as it is made, for whoever makes it.
                if (frame.getMethodName().equals("<clinit>")) {
                    continue;
                }
                return false;
            }
            Origin origin = origins.apply(type);
            if (origin == Origin.STUDENT || (origin == Origin.JDK && isSuspectInJdk.test(type))) {
                return false;
            }
            // Students may call AssertJ, which reads fields by name for its caller.
            boolean isTestLibrary =
                    origin == Origin.TEST_LIBRARY && !type.getName().startsWith("org.assertj.");
            if (origin == Origin.TESTS || isTestLibrary || (origin == Origin.LITMUS && litmusDecides)) {
                return true;
            }
            sawLitmus |= origin == Origin.LITMUS;
        }
        return sawLitmus;
    }

    /** A class that the JDK makes to run something for a caller who has no frame. */
    private static boolean isStandIn(Class<?> type) {
        return Proxy.isProxyClass(type)
                || (type.getModule().isNamed() && type.getModule().getLayer() == null)
                || type.getName().equals("sun.reflect.misc.Trampoline");
    }

    private static boolean isGuard(StackFrame frame) {
        return frame.getDeclaringClass().getPackageName().equals(CallStack.class.getPackageName());
    }
}
