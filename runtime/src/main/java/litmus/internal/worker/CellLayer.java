package litmus.internal.worker;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import litmus.internal.file.MemoryUrl;
import litmus.internal.value.Names;
import litmus.internal.value.TypeVersions;
import org.jspecify.annotations.Nullable;

/**
 * One class loader of a {@link CellLoader}. Classes in different layers are in different packages to the JVM, so they can
 * use only each other's public members.
 *
 * <p>A <em>side layer</em> has a few wrappers that need no more than that, or reach the rest through links. It takes all other classes from its base. The
 * JVM unloads a loader's classes only all together, so these can then go while the base stays.
 */
final class CellLayer extends ClassLoader implements TypeVersions.RenamingLoader, BiPredicate<Class<?>, Class<?>> {
    static {
        registerAsParallelCapable();
    }

    private final CellLoader whole;
    private final LoadedNames names;
    /** The layer itself, unless it is a side layer. */
    private final CellLayer base;

    private final Set<CompiledWrapper> wrappers = ConcurrentHashMap.newKeySet();

    CellLayer(CellLoader whole, LibraryLoader libraries, LoadedNames names) {
        this(whole, libraries, names, null);
    }

    private CellLayer(CellLoader whole, ClassLoader libraries, LoadedNames names, @Nullable CellLayer base) {
        super(libraries);
        this.base = base == null ? this : base;
        this.whole = whole;
        this.names = names;
        super.setDefaultAssertionStatus(true);
    }

    /** The layer whose names a loader's classes of cells use, or else the loader itself. */
    static @Nullable ClassLoader of(@Nullable ClassLoader loader) {
        CellLoader guest = loader instanceof LibraryLoader libraries ? libraries.guest() : null;
        return guest == null ? loader : guest.top();
    }

    CellLoader whole() {
        return whole;
    }

    LoadedNames names() {
        return names;
    }

    CellLayer newSideLayer() {
        return new CellLayer(whole, getParent(), names, this);
    }

    CellLayer base() {
        return base;
    }

    /** Makes this the layer that defines the wrapper's classes. */
    void take(CompiledWrapper wrapper) {
        wrappers.add(wrapper);
    }

    boolean hasTaken(CompiledWrapper wrapper) {
        return wrappers.contains(wrapper);
    }

    int wrapperCount() {
        return wrappers.size();
    }

    /** Whether two classes would share a package in a fresh run. Once it is patched, the JDK's reflection asks this. */
    @Override
    public boolean test(Class<?> own, Class<?> other) {
        return whole.sharePackage(own, other);
    }

    @Override
    public Map<String, String> otherNames() {
        return names.otherNames();
    }

    /** Takes the name under which the host compiled it. */
    Class<?> loadCompiled(String compiledName) throws ClassNotFoundException {
        return loadClass(names.rename(compiledName));
    }

    /**
     * Whether later code could use this class from another layer. It cannot name a local or a private one at all.
     */
    boolean canShare(String compiledName) {
        try {
            Class<?> type = loadCompiled(compiledName);
            Stream<Integer> ofMembers = Stream.<Member[]>of(
                            type.getDeclaredFields(), type.getDeclaredMethods(), type.getDeclaredConstructors())
                    .flatMap(Arrays::stream)
                    .filter(member -> !member.isSynthetic())
                    .map(Member::getModifiers);
            return type.isSynthetic()
                    || type.getEnclosingClass() != type.getDeclaringClass()
                    || Modifier.isPrivate(type.getModifiers())
                    || Stream.concat(Stream.of(type.getModifiers()), ofMembers)
                            .allMatch(access -> Modifier.isPublic(access) || Modifier.isPrivate(access));
        } catch (ClassNotFoundException | LinkageError unusable) {
            return false;
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> own = findOwn(name);
        if (own == null && name.contains(Names.VERSION_MARK)) {
            // A library finds a generated class by its type's name, as MapStruct finds CarsImpl for Cars$version2.
            own = findOwn(names.newest(Names.clean(name)));
        }
        return own != null ? own : super.loadClass(name, resolve);
    }

    /** Null for any class but those of the cells and the project. */
    @Nullable
    Class<?> findOwn(String name) {
        Request.ProjectClass ofProject = whole.cells().project().find(name);
        if (ofProject != null) {
            return whole.top().define(name, ofProject);
        } else if (name.indexOf('.') >= 0 && !whole.cells().packages().contains(LoadedNames.packageIn(name))) {
            return null;
        }
        String compiledName = names.compiledName(name);
        CompiledWrapper wrapper = whole.cells().find(compiledName);
        CellLayer home = wrapper == null ? base : whole.layerFor(wrapper, compiledName, this);
        if (home == null) {
            return ((LibraryLoader) getParent()).defineFor(this, name);
        } else if (!home.equals(this)) {
            return home.findOwn(name);
        }
        synchronized (this) {
            Class<?> loaded = findLoadedClass(name);
            byte[] bytes = loaded == null ? names.classFile(name) : null;
            if (bytes == null) {
                return loaded != null && equals(loaded.getClassLoader()) ? loaded : null;
            }
            take(requireNonNull(wrapper));
            Class<?> defined = defineClass(name, bytes, 0, bytes.length);
            whole.noteLoaded(defined);
            return defined;
        }
    }

    /** Null unless this layer has defined it. */
    @Nullable
    Class<?> loaded(String name) {
        Class<?> type = findLoadedClass(name);
        return type != null && equals(type.getClassLoader()) ? type : null;
    }

    /** The class file that a loaded class would have now, if its compiled name is one of these. */
    Optional<byte[]> classFileAmong(Set<String> compiledNames, Class<?> type) {
        String name = type.getName();
        Request.ProjectClass ofProject = whole.cells().project().find(name);
        if (ofProject != null) {
            return Optional.of(whole.substitutes().classFile(name, ofProject))
                    .filter(bytes -> compiledNames.contains(name));
        }
        return Optional.ofNullable(compiledNames.contains(names.compiledName(name)) ? names.classFile(name) : null);
    }

    private synchronized Class<?> define(String name, Request.ProjectClass type) {
        Class<?> loaded = findLoadedClass(name);
        byte[] bytes = whole.substitutes().classFile(name, type);
        return loaded != null
                ? loaded
                : defineClass(
                        name, bytes, 0, bytes.length, whole.cells().project().domainOf(type));
    }

    /** Offers generated files, and the class files of the user's types, which libraries read to find annotations. */
    @Override
    protected @Nullable URL findResource(String path) {
        boolean mayBeType = path.endsWith(".class")
                && !Names.isSessionClass(path.replace('/', '.').replaceFirst("\\.class$", ""));
        String name = path.substring(0, Math.max(0, path.lastIndexOf('.'))).replace('/', '.');
        if (mayBeType && !whole.cells().mayBeRead(names.compiledName(name))) {
            return null;
        }
        byte[] bytes = mayBeType ? names.classFile(name) : whole.cells().resource(path);
        return bytes == null ? null : MemoryUrl.of(path, bytes);
    }

    @Override
    protected Enumeration<URL> findResources(String path) {
        return Collections.enumeration(Stream.ofNullable(findResource(path)).toList());
    }

    // A test's assert statements stay on, whatever the code under test asks of their loader.

    @Override
    public void setDefaultAssertionStatus(boolean enabled) {}

    @Override
    public void setPackageAssertionStatus(String packageName, boolean enabled) {}

    @Override
    public void setClassAssertionStatus(String className, boolean enabled) {}

    @Override
    public void clearAssertionStatus() {}
}
