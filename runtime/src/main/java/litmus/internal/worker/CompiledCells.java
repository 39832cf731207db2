package litmus.internal.worker;

import static java.util.Objects.requireNonNull;

import java.lang.ref.WeakReference;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import litmus.internal.result.SourceMap;
import litmus.internal.value.Names;
import org.jspecify.annotations.Nullable;

/**
 * The class files that the host has sent, which all loaders share. They go by their compiled names, such as
 * {@code REPL.$JShell$12$Gear}.
 */
final class CompiledCells {
    /** Those that the host may still ask for. */
    private final Map<String, CompiledWrapper> current = new ConcurrentHashMap<>();

    private final Map<String, WeakReference<CompiledWrapper>> forgotten = new ConcurrentHashMap<>();
    private final Map<String, Request.DeclareType> newestByName = new ConcurrentHashMap<>();

    private final Set<String> wrappersOfTests = ConcurrentHashMap.newKeySet();

    private final ProjectClassPath project = new ProjectClassPath();

    private final Set<String> packages = ConcurrentHashMap.newKeySet();

    private volatile Map<String, byte[]> resources = Map.of();
    private volatile boolean areClassFilesHidden;

    ProjectClassPath project() {
        return project;
    }

    void add(Map<String, byte[]> more) {
        more.forEach((name, classFile) -> {
            CompiledWrapper wrapper = addWrapper(wrapperOf(name));
            String field = name.equals(wrapper.name) ? ConstantPool.firstFieldOf(classFile) : "";
            if (field.startsWith(Names.PACKAGE_MARK)) {
                wrapper.packageName =
                        field.substring(Names.PACKAGE_MARK.length()).replace('$', '.');
                packages.add(wrapper.packageName);
            }
            wrapper.classes.put(name, classFile);
        });
    }

    CompiledWrapper addWrapper(String name) {
        return current.computeIfAbsent(name, CompiledWrapper::new);
    }

    /** The wrapper that a class is or is nested in. Null if there is none, or no code can need it any longer. */
    @Nullable
    CompiledWrapper find(String compiledName) {
        String name = wrapperOf(compiledName);
        CompiledWrapper wrapper = current.get(name);
        WeakReference<CompiledWrapper> old = wrapper == null ? forgotten.get(name) : null;
        return old == null ? wrapper : old.get();
    }

    /** Leaves these wrappers to the garbage collector. */
    void forget(Set<String> names) {
        List<CompiledWrapper> wrappers = findAll(names);
        for (CompiledWrapper wrapper : wrappers) {
            wrapper.needed.addAll(findAll(Names.wrappersIn(wrapper.classes.values())));
            forgotten.put(wrapper.name, new WeakReference<>(wrapper));
        }
        wrappers.forEach(wrapper -> current.remove(wrapper.name));
    }

    List<CompiledWrapper> findAll(Set<String> names) {
        return names.stream().flatMap(name -> Stream.ofNullable(find(name))).toList();
    }

    boolean isForgotten(String wrapper) {
        return forgotten.containsKey(wrapper);
    }

    /** The forgotten wrappers that have been collected since the last call. */
    Set<String> takeCollected() {
        Set<String> collected = new HashSet<>();
        forgotten.entrySet().removeIf(each -> each.getValue().refersTo(null) && collected.add(each.getKey()));
        return collected;
    }

    /** The package that a class was written in, or an empty text. */
    String packageOf(String compiledName) {
        CompiledWrapper wrapper = packages.isEmpty() ? null : find(compiledName);
        return wrapper == null ? "" : wrapper.packageName;
    }

    /** Those that cells have been put in. */
    Set<String> packages() {
        return packages;
    }

    static String wrapperOf(String compiledName) {
        int end = compiledName.indexOf('$', compiledName.indexOf('$', compiledName.indexOf('$') + 1) + 1);
        return end < 0 ? compiledName : compiledName.substring(0, end);
    }

    /** The wrapper's own class and those nested in it. */
    Set<String> classesOf(String wrapper) {
        CompiledWrapper found = find(wrapper);
        return found == null ? Set.of() : found.classes.keySet();
    }

    /** Whether the wrapper holds a type that has since been declared again or dropped. */
    boolean isReplacedType(String wrapper) {
        Request.DeclareType type = typeIn(wrapper);
        Request.DeclareType newest = type == null ? null : newestByName.get(type.name());
        return type != null && (newest == null || !newest.wrapper().equals(wrapper));
    }

    /** A declaration's nested classes are types, or the anonymous class of a {@code var}. */
    boolean mayBeNamedByLaterCode(String compiledName) {
        return compiledName.contains("$JShell$") && !compiledName.equals(wrapperOf(compiledName));
    }

    /** An {@code ObjectInputStream} finds classes through the loader of the class that calls it. */
    boolean readsObjectStreams(String compiledName) {
        return new String(requireNonNull(classFile(compiledName)), StandardCharsets.ISO_8859_1)
                .contains("java/io/ObjectInput");
    }

    /** A type with a {@code $} in its name stays in its wrapper, as it could pass for a nested class or for a test's. */
    void declare(Request.DeclareType type) {
        if (type.name().contains("$")) {
            return;
        }
        addWrapper(type.wrapper()).type = type;
        newestByName.put(type.name(), type);
        SourceMap.addType(type.name(), type.sourceName(), type.wrapper());
    }

    void setResources(Map<String, byte[]> byPath) {
        resources = byPath;
    }

    byte @Nullable [] resource(String path) {
        return resources.get(path);
    }

    void drop(String typeName) {
        newestByName.remove(typeName);
    }

    byte @Nullable [] classFile(String compiledName) {
        CompiledWrapper wrapper = find(compiledName);
        return wrapper == null ? null : wrapper.classes.get(compiledName);
    }

    Request.@Nullable DeclareType typeIn(String wrapper) {
        CompiledWrapper found = find(wrapper);
        return found == null ? null : found.type;
    }

    Request.@Nullable DeclareType newest(String typeName) {
        return newestByName.get(typeName);
    }

    Set<String> typeNames() {
        return newestByName.keySet();
    }

    /** In a graded session, marks the wrapper as one that the student's code may not reach. */
    void addToTests(String wrapper) {
        wrappersOfTests.add(wrapper);
    }

    /** For a student's tests, which could otherwise tell a mutant by its bytes. */
    void hideClassFiles() {
        areClassFilesHidden = true;
    }

    boolean mayBeRead(String compiledName) {
        return !areClassFilesHidden && !isOfTests(compiledName);
    }

    boolean isOfTests(String compiledName) {
        return wrappersOfTests.contains(wrapperOf(compiledName));
    }
}
