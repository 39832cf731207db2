package litmus.internal.worker;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads the user's class path. It is apart from the cells' classes, so that a {@link FreshCopy} can share the libraries.
 * A library that asks it for a class of a cell gets that of the code which is running.
 */
final class LibraryLoader extends URLClassLoader implements BiPredicate<Class<?>, Class<?>> {
    static {
        registerAsParallelCapable();
    }

    private final List<String> paths = new ArrayList<>();
    private final Set<String> usedEntries = ConcurrentHashMap.newKeySet();
    private final Set<String> givenCellClasses = ConcurrentHashMap.newKeySet();
    private volatile @Nullable CellLoader cells;
    /** The cells that have classes in this very loader. No others can then share it. */
    private volatile @Nullable CellLoader guest;

    private volatile LibraryPackages packages = new LibraryPackages(List.of());

    LibraryLoader() {
        super(new URL[0], LibraryLoader.class.getClassLoader());
        setDefaultAssertionStatus(true);
    }

    /** A loader of the same class path, in which every static field starts afresh. */
    LibraryLoader copy() throws IOException {
        LibraryLoader copy = new LibraryLoader();
        copy.setClassPath(paths);
        copy.packages = packages;
        return copy;
    }

    /** An entry may be left out only if it is not among the {@linkplain #usedPaths used ones}. */
    void setClassPath(List<String> wanted) throws IOException {
        packages = new LibraryPackages(wanted);
        if (Collections.indexOfSubList(wanted, paths) != 0) {
            JdkInternals.clearClassPath(this);
            paths.clear();
        }
        for (String path : wanted.subList(paths.size(), wanted.size())) {
            addURL(urlOf(path));
            paths.add(path);
        }
    }

    List<String> paths() {
        return List.copyOf(paths);
    }

    /** The entries of the class path from which a class has been loaded. */
    List<String> usedPaths() throws IOException {
        List<String> used = new ArrayList<>();
        for (String path : paths) {
            if (usedEntries.contains(urlOf(path).toString())) {
                used.add(path);
            }
        }
        return used;
    }

    boolean hasPackage(String name) {
        return packages.contains(name);
    }

    boolean hasClass(String name) {
        return super.findResource(name.replace('.', '/') + ".class") != null;
    }

    @Nullable
    CellLoader guest() {
        return guest;
    }

    /** Loads a class of a cell that is in one of the libraries' packages. Null if there is no such class. */
    @Nullable
    Class<?> defineFor(CellLayer layer, String name) {
        synchronized (getClassLoadingLock(name)) {
            Class<?> type = findLoadedClass(name);
            byte[] bytes = type == null ? layer.names().classFile(name) : null;
            if (bytes != null) {
                guest = layer.whole();
                type = defineClass(name, bytes, 0, bytes.length);
                givenCellClasses.add(name);
                layer.whole().noteLoaded(type);
            }
            return type;
        }
    }

    /** As {@link CellLayer#test}. */
    @Override
    public boolean test(Class<?> first, Class<?> second) {
        return second.getClassLoader() instanceof CellLayer layer
                ? layer.test(second, first)
                : equals(second.getClassLoader()) && first.getPackageName().equals(second.getPackageName());
    }

    /** Makes this the JVM's class path, and has it find these classes of cells. */
    void putInForce(CellLoader running) {
        cells = running;
        if (!paths.isEmpty() || !running.cells().project().isEmpty()) {
            SystemClassPath.set(this);
        }
    }

    /**
     * The classes of cells that a library has found with {@code Class.forName}. The JVM remembers that answer, and gives
     * it to the library from then on.
     */
    List<Class<?>> pinnedCellClasses() {
        return givenCellClasses.stream()
                .<Class<?>>flatMap(name -> Stream.ofNullable(findLoadedClass(name)))
                .toList();
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try {
            Class<?> found = super.findClass(name);
            usedEntries.add(
                    found.getProtectionDomain().getCodeSource().getLocation().toString());
            return found;
        } catch (ClassNotFoundException notInLibraries) {
            CellLoader running = guest == null ? cells : guest;
            Class<?> ofCell = running == null ? null : running.top().findOwn(name);
            if (ofCell == null) {
                throw notInLibraries;
            }
            givenCellClasses.add(name);
            return ofCell;
        }
    }

    /** A project's resources come first, and are here so that libraries find them too. */
    @Override
    public @Nullable URL findResource(String path) {
        CellLoader running = cells;
        URL own = running == null ? null : running.cells().project().resource(path);
        return own != null ? own : super.findResource(path);
    }

    @Override
    public Enumeration<URL> findResources(String path) throws IOException {
        CellLoader running = cells;
        return running == null
                ? super.findResources(path)
                : running.cells().project().resources(path, super.findResources(path));
    }

    private static URL urlOf(String path) throws IOException {
        return Path.of(path).toUri().toURL();
    }
}
