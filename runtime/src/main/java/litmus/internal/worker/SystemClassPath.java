package litmus.internal.worker;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.concurrent.ForkJoinWorkerThread;
import javax.imageio.ImageIO;

/** Has the JDK treat the user's libraries as it would those that the JVM was started with. */
final class SystemClassPath {
    private static final String PROPERTY = "java.class.path";
    private static final String AT_LAUNCH = System.getProperty(PROPERTY);

    private static final long HOOK_MILLIS = 2_000;

    private static List<URL> inForce = List.of();

    private SystemClassPath() {}

    /** For tools that users start, such as javac or a child JVM. */
    static void setProperty(List<String> paths) {
        System.setProperty(
                PROPERTY,
                paths.isEmpty() ? AT_LAUNCH : AT_LAUNCH + File.pathSeparator + String.join(File.pathSeparator, paths));
    }

    @SuppressWarnings("ReferenceEquality")
    static synchronized void set(URLClassLoader libraries) {
        ClassLoader before = ClassLoader.getSystemClassLoader();
        List<URL> entries = List.of(libraries.getURLs());
        if (before == libraries && entries.toString().equals(inForce.toString())) {
            return;
        }
        inForce = entries;
        JdkInternals.setSystemClassLoader(libraries);
        // The common pool's threads took the system class loader when they started.
        ContextLoaders.replace(before, libraries, ForkJoinWorkerThread.class);
        // These look for their providers only once.
        if (offers(libraries, "java.sql.Driver")) {
            JdkInternals.forgetSearchForDrivers();
        }
        if (offers(libraries, "java.nio.file.spi.FileSystemProvider")) {
            JdkInternals.forgetSearchForFileSystems();
        }
        if (offers(libraries, "javax.imageio.spi.ImageReaderSpi")
                || offers(libraries, "javax.imageio.spi.ImageWriterSpi")) {
            scanForImagePlugins();
        }
    }

    /**
     * For libraries that will not be used again. Their shutdown hooks run now, as at the end of a fresh run, so that a database
     * gives up its files and its memory.
     */
    static void retire(URLClassLoader libraries) {
        for (Thread hook : JdkInternals.shutdownHooks()) {
            if (libraries.equals(hook.getClass().getClassLoader())
                    && Runtime.getRuntime().removeShutdownHook(hook)) {
                hook.start();
                try {
                    hook.join(HOOK_MILLIS);
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
            }
        }
        if (offers(libraries, "java.sql.Driver")) {
            JdkInternals.deregisterDriversOf(libraries);
        }
    }

    private static boolean offers(URLClassLoader libraries, String service) {
        return libraries.findResource("META-INF/services/" + service) != null;
    }

    private static void scanForImagePlugins() {
        try {
            ImageIO.scanForPlugins();
        } catch (ServiceConfigurationError | LinkageError brokenPlugin) {
            // The user's own use of ImageIO meets it again, and reports it.
        }
    }
}
