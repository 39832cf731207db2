package litmus.internal.worker;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The worker's Java agent, through which a few of the JDK's classes are replaced by the host's rewritten ones. */
public final class Agent {
    private static volatile @Nullable Instrumentation instrumentation;

    private Agent() {}

    /** Called by the JVM. */
    public static void premain(String options, Instrumentation given) {
        instrumentation = given;
    }

    static void redefine(Map<String, byte[]> classes) throws IOException {
        try {
            List<ClassDefinition> definitions = new ArrayList<>();
            for (Map.Entry<String, byte[]> each : classes.entrySet()) {
                definitions.add(new ClassDefinition(classOfJdk(each.getKey()), each.getValue()));
            }
            requireNonNull(instrumentation).redefineClasses(definitions.toArray(ClassDefinition[]::new));
        } catch (ClassNotFoundException | UnmodifiableClassException e) {
            throw new IOException(e);
        }
    }

    static Class<?> classOfJdk(String name) throws ClassNotFoundException {
        return Class.forName(name, false, ClassLoader.getPlatformClassLoader());
    }

    /** Starts another agent, as if the JVM had been given it. */
    static void startOther(Class<?> agent) throws ReflectiveOperationException {
        agent.getMethod("premain", String.class, Instrumentation.class).invoke(null, "", instrumentation);
    }

    /** False if the JVM refuses, as it does when a class has gained a lambda. */
    static boolean trySwapping(List<ClassDefinition> classes) {
        try {
            requireNonNull(instrumentation).redefineClasses(classes.toArray(ClassDefinition[]::new));
            return true;
        } catch (ClassNotFoundException
                | UnmodifiableClassException
                | UnsupportedOperationException
                | LinkageError refused) {
            return false;
        }
    }

    static Class<?>[] loadedClasses() {
        return requireNonNull(instrumentation).getAllLoadedClasses();
    }

    /** Opens it to the runtime alone. The user's classes are in other modules. */
    static void openPackageOf(Class<?> type) {
        openPackageOf(type, Agent.class.getModule());
    }

    static void openPackageOf(Class<?> type, Module to) {
        Map<String, Set<Module>> opens = Map.of(type.getPackageName(), Set.of(to));
        requireNonNull(instrumentation).redefineModule(type.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
    }
}
