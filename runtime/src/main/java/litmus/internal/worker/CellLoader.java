package litmus.internal.worker;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;
import litmus.internal.value.Names;

/** Loads the session's classes and the user's class path. One loader, so that cells share a package. */
final class CellLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    private static final Pattern WRAPPER = Pattern.compile(".*\\$JShell\\$\\w+");

    private final Map<String, byte[]> classes;
    private final MethodLinks links;
    private final Queue<Class<?>> loadedWrappers = new ConcurrentLinkedQueue<>();

    CellLoader() {
        this(new URL[0], CellLoader.class.getClassLoader(), new ConcurrentHashMap<>(), new MethodLinks());
    }

    private CellLoader(URL[] libraries, ClassLoader parent, Map<String, byte[]> classes, MethodLinks links) {
        super(libraries, parent);
        this.classes = classes;
        this.links = links;
        setDefaultAssertionStatus(true);
    }

    /** A loader of the same classes, in which every variable and static field starts afresh. */
    CellLoader copy(boolean reloadsLibraries) {
        return reloadsLibraries
                ? new CellLoader(getURLs(), getParent(), classes, links.copy())
                : new CellLoader(new URL[0], this, classes, links.copy());
    }

    MethodLinks links() {
        return links;
    }

    void define(Map<String, byte[]> more) {
        more.forEach((name, bytes) -> {
            if (findLoadedClass(name) == null) {
                classes.put(name, bytes);
            }
        });
    }

    void add(List<String> paths) throws IOException {
        for (String path : paths) {
            addURL(Path.of(path).toUri().toURL());
            // Tools that users start, such as javac or a child JVM, look here.
            System.setProperty("java.class.path", System.getProperty("java.class.path") + File.pathSeparator + path);
        }
    }

    Object invoke(Request.EntryPoint entry) throws Throwable {
        try {
            Method method = loadClass(entry.owner()).getMethod(entry.method());
            method.setAccessible(true);
            return method.invoke(null);
        } catch (InvocationTargetException e) {
            throw Objects.requireNonNullElse(e.getCause(), e);
        }
    }

    Field variable(String owner, String name) throws ReflectiveOperationException {
        Field field = loadClass(owner).getField(name);
        field.setAccessible(true);
        return field;
    }

    /** What the variables that have been used in this loader hold. */
    List<Object> variableValues() {
        List<Object> values = new ArrayList<>();
        for (Class<?> wrapper : loadedWrappers) {
            try {
                for (Field field : wrapper.getFields()) {
                    field.setAccessible(true);
                    Optional.ofNullable(field.get(null)).ifPresent(values::add);
                }
            } catch (ReflectiveOperationException | LinkageError ofADroppedType) {
                // Then it holds no value.
            }
        }
        return values;
    }

    void clear(String owner, String name) {
        try {
            Field field = variable(owner, name);
            if (!field.getType().isPrimitive()) {
                field.set(null, null);
            }
        } catch (ReflectiveOperationException | LinkageError neverLoaded) {
            // Then it holds no value.
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!Names.isSessionClass(name)) {
            return super.loadClass(name, resolve);
        }
        synchronized (this) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            byte[] bytes = classes.get(name);
            if (bytes == null) {
                throw new ClassNotFoundException(name);
            }
            Class<?> defined = defineClass(name, bytes, 0, bytes.length);
            if (WRAPPER.matcher(name).matches()) {
                loadedWrappers.add(defined);
            }
            return defined;
        }
    }
}
