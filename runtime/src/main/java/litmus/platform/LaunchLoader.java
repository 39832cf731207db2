package litmus.platform;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import litmus.internal.run.Misuse;
import org.jspecify.annotations.Nullable;

/**
 * Loads {@code PlatformLaunch} in a child of JUnit's class loader, because the runtime's own loader cannot see the
 * user's JUnit.
 */
final class LaunchLoader extends ClassLoader {
    private static final String LAUNCH = "litmus.platform.PlatformLaunch";
    private static @Nullable LaunchLoader last;

    private LaunchLoader(ClassLoader ofJUnit) {
        super(ofJUnit);
    }

    static synchronized Launch launchFor(Class<?> testClass) {
        ClassLoader ofJUnit;
        try {
            // JUnit often outlives the tests' loader, and linking the launch again would cost each run milliseconds.
            ofJUnit = Class.forName("org.junit.platform.launcher.Launcher", false, testClass.getClassLoader())
                    .getClassLoader();
        } catch (ClassNotFoundException e) {
            throw new Misuse("JUnit's launcher is not loaded. Run this cell again, and Litmus fetches it.");
        }
        if (last == null || !last.getParent().equals(ofJUnit)) {
            last = new LaunchLoader(ofJUnit);
        }
        try {
            return (Launch) last.loadClass(LAUNCH).getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> loaded = name.startsWith(LAUNCH) ? findLoadedClass(name) : super.loadClass(name, resolve);
        if (loaded != null) {
            return loaded;
        }
        try (InputStream in = Launch.class.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
            byte[] bytes = requireNonNull(in, name).readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }
}
