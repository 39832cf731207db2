package litmus.worker;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import litmus.run.TestBody;
import litmus.value.Names;

/** Loads the session's classes and the user's class path. One loader, so that cells share a package. */
final class CellLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    private final Map<String, byte[]> waiting = new ConcurrentHashMap<>();

    CellLoader() {
        super(new URL[0], CellLoader.class.getClassLoader());
        setDefaultAssertionStatus(true);
    }

    void define(Map<String, byte[]> classes) {
        classes.forEach((name, bytes) -> {
            if (findLoadedClass(name) == null) {
                waiting.put(name, bytes);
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

    TestBody body(Request.Entry entry) {
        return () -> invoke(entry);
    }

    Object invoke(Request.Entry entry) throws Throwable {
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
            byte[] bytes = waiting.get(name);
            if (bytes == null) {
                throw new ClassNotFoundException(name);
            }
            loaded = defineClass(name, bytes, 0, bytes.length);
            waiting.remove(name);
            return loaded;
        }
    }
}
