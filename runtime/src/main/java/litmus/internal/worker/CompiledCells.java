package litmus.internal.worker;

import static java.util.Objects.requireNonNull;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import litmus.internal.result.SourceMap;
import litmus.internal.value.Names;
import org.jspecify.annotations.Nullable;

/**
 * The class files that the host has sent, which all loaders share. They go by their compiled names, such as
 * {@code REPL.$JShell$12$Gear}.
 */
final class CompiledCells {
    private final Map<String, byte[]> classes = new ConcurrentHashMap<>();
    private final Map<String, Set<String>> namesByWrapper = new ConcurrentHashMap<>();
    private final Map<String, Request.DeclareType> typesByWrapper = new ConcurrentHashMap<>();
    private final Map<String, Request.DeclareType> newestByName = new ConcurrentHashMap<>();

    private final Set<String> wrappersOfTests = ConcurrentHashMap.newKeySet();

    private final ProjectClassPath project = new ProjectClassPath();

    private final Map<String, String> packagesByWrapper = new ConcurrentHashMap<>();
    private final Set<String> packages = ConcurrentHashMap.newKeySet();

    private volatile Map<String, byte[]> resources = Map.of();
    private volatile boolean areClassFilesHidden;

    ProjectClassPath project() {
        return project;
    }

    void add(Map<String, byte[]> more) {
        more.forEach(this::notePackage);
        classes.putAll(more);
        more.keySet()
                .forEach(name -> namesByWrapper
                        .computeIfAbsent(wrapperOf(name), key -> ConcurrentHashMap.newKeySet())
                        .add(name));
    }

    private void notePackage(String compiledName, byte[] classFile) {
        String field = compiledName.equals(wrapperOf(compiledName)) ? ConstantPool.firstFieldOf(classFile) : "";
        if (field.startsWith(Names.PACKAGE_MARK)) {
            String name = field.substring(Names.PACKAGE_MARK.length()).replace('$', '.');
            packagesByWrapper.put(compiledName, name);
            packages.add(name);
        }
    }

    /** The package that a class was written in, or an empty text. */
    String packageOf(String compiledName) {
        return packages.isEmpty() ? "" : packagesByWrapper.getOrDefault(wrapperOf(compiledName), "");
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
        return namesByWrapper.getOrDefault(wrapper, Set.of());
    }

    /** Whether the wrapper holds a type that has since been declared again or dropped. */
    boolean isReplacedType(String wrapper) {
        Request.DeclareType type = typesByWrapper.get(wrapper);
        Request.DeclareType newest = type == null ? null : newestByName.get(type.name());
        return type != null && (newest == null || !newest.wrapper().equals(wrapper));
    }

    /** A declaration's nested classes are types, or the anonymous class of a {@code var}. */
    boolean mayBeNamedByLaterCode(String compiledName) {
        return compiledName.contains("$JShell$") && !compiledName.equals(wrapperOf(compiledName));
    }

    /** An {@code ObjectInputStream} finds classes through the loader of the class that calls it. */
    boolean readsObjectStreams(String compiledName) {
        return new String(requireNonNull(classes.get(compiledName)), StandardCharsets.ISO_8859_1)
                .contains("java/io/ObjectInput");
    }

    /** A type with a {@code $} in its name stays in its wrapper, as it could pass for a nested class or for a test's. */
    void declare(Request.DeclareType type) {
        if (type.name().contains("$")) {
            return;
        }
        typesByWrapper.put(type.wrapper(), type);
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
        return classes.get(compiledName);
    }

    Request.@Nullable DeclareType typeIn(String wrapper) {
        return typesByWrapper.get(wrapper);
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
