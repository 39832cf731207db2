package litmus.internal.isolation;

import java.lang.StackWalker.StackFrame;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.Objects;
import java.util.function.Function;
import litmus.internal.run.RunningTests;
import litmus.internal.run.TestRun;
import org.jspecify.annotations.Nullable;

/** Keeps a student's code from changing what the JDK and the libraries do for the tests, which share them. */
final class GuardedSettings {
    private final Function<Class<?>, Origin> origins;
    private final CallStack stack;
    private final Permits permits;

    GuardedSettings(Function<Class<?>, Origin> origins, CallStack stack, Permits permits) {
        this.origins = origins;
        this.stack = stack;
        this.permits = permits;
    }

    /** Anyone may register a library's own driver or provider. */
    void changeSetting(@Nullable Object argument) {
        boolean isOfLibrary = argument != null && origins.apply(argument.getClass()) == Origin.LIBRARY;
        if (!isOfLibrary && !stack.actsForItself(stack.caller(frame -> false)) && !stack.worksForTests()) {
            permits.require("call " + stack.askingMethod());
        }
    }

    /** A provider is a map, which the JDK's own collections would change for any caller. */
    void changeProvider(Class<?> provider) {
        if (origins.apply(provider) != Origin.STUDENT
                && !stack.includesInSharedCode(frame -> frame.getDeclaringClass() == provider
                        && frame.getMethodName().equals("<init>"))
                && !stack.worksForTests()) {
            permits.require("change a security provider");
        }
    }

    void openMember(Object opened) {
        if (opened instanceof Member member
                && origins.apply(member.getDeclaringClass()) == Origin.LIBRARY
                && !(member instanceof Constructor)
                && (member instanceof Field || !Modifier.isPublic(member.getModifiers()))) {
            open(member.getDeclaringClass(), Modifier.isStatic(member.getModifiers()));
        }
    }

    void openClass(Class<?> type) {
        if (origins.apply(type) == Origin.LIBRARY) {
            open(type, false);
        }
    }

    /** A handler that the student has put on one of the tests' threads would otherwise swallow a failed assertion. */
    void endThread(Throwable thrown) {
        Thread.UncaughtExceptionHandler own = Thread.currentThread().getUncaughtExceptionHandler();
        Thread.UncaughtExceptionHandler handler =
                own instanceof ThreadGroup && origins.apply(own.getClass()) == Origin.JDK
                        ? Thread.getDefaultUncaughtExceptionHandler()
                        : own;
        TestRun run = RunningTests.streamOwner();
        boolean isForeign = handler != null
                && switch (origins.apply(handler.getClass())) {
                    case LITMUS, TEST_LIBRARY, TESTS -> false;
                    case JDK, LIBRARY, STUDENT -> true;
                };
        if (run != null
                && isForeign
                && !RunningTests.isOnStudentsThread()
                && !permits.ask("handle the exceptions of the tests' threads")) {
            run.failWith(thrown);
        }
    }

    /** A library may open its own objects. Many will open any field that they are told to, so a static one needs more. */
    private void open(Class<?> type, boolean isStatic) {
        Class<?> caller = stack.caller(GuardedSettings::setsAccessible);
        boolean isOwnNeed = stack.actsForItself(caller)
                && (origins.apply(caller) == Origin.JDK
                        || (!isStatic && Objects.equals(caller.getProtectionDomain(), type.getProtectionDomain()))
                        || stack.includesInSharedCode(
                                frame -> frame.getMethodName().equals("<clinit>")));
        if (!isOwnNeed && !stack.worksForTests()) {
            permits.require("use reflection on " + type.getName());
        }
    }

    private static boolean setsAccessible(StackFrame frame) {
        return AccessibleObject.class.isAssignableFrom(frame.getDeclaringClass())
                && frame.getMethodName().endsWith("Accessible");
    }
}
