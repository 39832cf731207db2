package litmus.internal.worker;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.spi.FileSystemProvider;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Uses the few private fields that keep a running JVM from changing its class path. The JDK has no method for it. */
final class JdkInternals {
    private JdkInternals() {}

    static void setSystemClassLoader(ClassLoader loader) {
        setStatic(ClassLoader.class, "scl", ClassLoader.class, loader);
    }

    static void forgetSearchForDrivers() {
        setStatic(DriverManager.class, "driversInitialized", boolean.class, false);
    }

    static void forgetSearchForFileSystems() {
        setStatic(FileSystemProvider.class, "loadingProviders", boolean.class, false);
        setStatic(FileSystemProvider.class, "installedProviders", List.class, null);
    }

    /** {@code DriverManager} lets only the classes of that loader do this. */
    static void deregisterDriversOf(ClassLoader loader) {
        try {
            Field driver = opened(Class.forName("java.sql.DriverInfo"), "driver");
            List<?> registered =
                    (List<?>) opened(DriverManager.class, "registeredDrivers").get(null);
            for (Object each : List.copyOf(registered)) {
                if (loader.equals(driver.get(each).getClass().getClassLoader())) {
                    registered.remove(each);
                }
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    static List<Thread> shutdownHooks() {
        try {
            Class<?> owner = Class.forName("java.lang.ApplicationShutdownHooks");
            synchronized (owner) {
                Map<?, ?> hooks = (Map<?, ?>) opened(owner, "hooks").get(null);
                return hooks == null
                        ? List.of()
                        : hooks.keySet().stream().map(Thread.class::cast).toList();
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    static void clearClassPath(URLClassLoader loader) {
        try {
            Field path = opened(URLClassLoader.class, "ucp");
            path.set(loader, path.get(new URLClassLoader(new URL[0])));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private static Field opened(Class<?> owner, String name) throws NoSuchFieldException {
        Agent.openPackageOf(owner);
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    /** Through a handle, because reflection hides the fields of {@code ClassLoader}. */
    private static void setStatic(Class<?> owner, String name, Class<?> type, @Nullable Object value) {
        Agent.openPackageOf(owner);
        try {
            MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
                    .findStaticVarHandle(owner, name, type)
                    .setVolatile(value);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
