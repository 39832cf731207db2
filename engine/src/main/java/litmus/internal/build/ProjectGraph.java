package litmus.internal.build;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.internal.compile.JvmState;
import litmus.internal.compile.JvmUse;
import litmus.internal.compile.StateUse;
import litmus.internal.compile.StateUse.Trait;
import litmus.internal.compile.Usage;
import litmus.result.Location;
import litmus.session.CellError;

/**
 * The files of a project at one moment, and which use which. Each has an id like those of a session's definitions, as in
 * {@code file src/a/B.java}. A few more ids stand for what code can reach without naming it.
 */
public final class ProjectGraph {
    public static final ProjectGraph EMPTY = new ProjectGraph(Path.of(""), List.of(), Set.of(), 0, Optional.empty());

    static final String RESOURCES = "the project's resources or libraries";
    static final String ANY_CLASS = "the project's list of classes";
    /** Those that a library or the JDK may find: by an annotation, through a resource, or as a processor named them. */
    static final String FINDABLE_CLASSES = "the project's list of services and annotated classes";

    private static final Pattern FINDS_NOTHING =
            Pattern.compile("(?!java/util/(ServiceLoader|ResourceBundle)|java/sql/DriverManager)"
                    + "(\\[|java/|litmus/|junit/|org/(junit|opentest4j|assertj|hamcrest|mockito|jspecify)/).*");
    private static final Set<Trait> OF_SETTINGS =
            EnumSet.of(Trait.READS_SETTINGS, Trait.CHANGES_SETTINGS, Trait.USES_LOCALE, Trait.CHANGES_LOCALE);

    final Map<String, CompiledFile> files = new TreeMap<>();
    /** By internal name. */
    final Map<String, ClassFacts> classes = new HashMap<>();

    final StaticState state;
    final int resourcesVersion;
    /** Why the build tool could not describe the project. */
    final Optional<CellError> fault;

    private final Map<String, String> idsByClass = new HashMap<>();
    private final Map<String, Set<String>> uses = new HashMap<>();
    private final Map<String, Usage> usages = new HashMap<>();

    ProjectGraph(
            Path directory,
            List<CompiledFile> all,
            Set<String> namedInResources,
            int resourcesVersion,
            Optional<CellError> fault) {
        this.resourcesVersion = resourcesVersion;
        this.fault = fault;
        Set<String> findable = new HashSet<>();
        for (CompiledFile file : all) {
            String id = "file "
                    + (file.isGenerated()
                            ? "generated/" + file.classes().get(0).name.replaceFirst("(?<=[^/])\\$.*", "") + ".java"
                            : shown(directory, file.path()));
            files.put(id, file);
            for (ClassFacts type : file.classes()) {
                classes.put(type.name, type);
                idsByClass.put(type.name, id);
                if (file.isGenerated() || namedInResources.contains(type.name) || isForLibrary(type.annotations)) {
                    findable.add(id);
                }
            }
        }
        state = new StaticState(classes);
        uses.put(RESOURCES, Set.of());
        uses.put(FINDABLE_CLASSES, findable);
        uses.put(ANY_CLASS, files.keySet());
    }

    /** The text of each file that the user wrote, by the folder of its package and its own name, as in {@code shop/Cart.java}. */
    public Map<String, String> sources() {
        Map<String, String> sources = new HashMap<>();
        for (CompiledFile file : files.values()) {
            file.text()
                    .ifPresent(source -> file.classes().stream()
                            .findFirst()
                            .ifPresent(type -> sources.put(
                                    type.name.substring(0, type.name.lastIndexOf('/') + 1)
                                            + file.path().getFileName(),
                                    source.text)));
        }
        return sources;
    }

    /** Whether an id is one of a project's, and not of a definition. */
    public static boolean owns(String id) {
        return id.startsWith("file ") || id.startsWith("the project's ");
    }

    /** A file as the user knows it. */
    static String shown(Path directory, Path file) {
        return (Objects.equals(directory.getRoot(), file.getRoot()) ? directory.relativize(file) : file)
                .toString()
                .replace(File.separatorChar, '/');
    }

    public Collection<ClassFacts> classes() {
        return classes.values();
    }

    /** What the code of a cell uses of the project. */
    public Set<String> idsFor(Usage usage) {
        if (files.isEmpty()) {
            return Set.of();
        }
        Set<String> names =
                usage.libraries().stream().map(name -> name.replace('.', '/')).collect(Collectors.toSet());
        Set<String> ids = idsFor(names, names, usage.state().has(Trait.FINDS_CLASSES));
        if (!names.isEmpty()
                || Stream.of(Trait.READS_FILES, Trait.READS_RESOURCES, Trait.FINDS_CLASSES)
                        .anyMatch(usage.state()::has)) {
            ids.add(RESOURCES);
        }
        return ids;
    }

    public Set<String> usesOf(String id) {
        CompiledFile file = files.get(id);
        if (file == null) {
            return uses.getOrDefault(id, Set.of());
        }
        return uses.computeIfAbsent(
                id,
                key -> file.classes().stream()
                        .flatMap(type -> idsFor(type.mentions, type.classes, type.findsClasses).stream())
                        .filter(other -> !other.equals(id))
                        .collect(Collectors.toSet()));
    }

    /** A number that changes with the classes of a file. Empty if there is no such id. */
    public Optional<Long> versionOf(String id) {
        CompiledFile file = files.get(id);
        if (file == null) {
            return Optional.ofNullable(uses.get(id))
                    .map(ids -> (long) (id.equals(RESOURCES) ? resourcesVersion : ids.hashCode()));
        }
        return Optional.of(
                file.classes().stream().mapToLong(type -> type.version).sum());
    }

    /** What a file's own code does to state, as far as replay must know. Its effects are guarded like a library's. */
    public Usage usageOf(String id) {
        return usages.computeIfAbsent(id, key -> findUsage(classesIn(id)));
    }

    private Usage findUsage(List<ClassFacts> types) {
        Set<Trait> traits = EnumSet.noneOf(Trait.class);
        Set<JvmState> reads = EnumSet.noneOf(JvmState.class);
        Set<JvmState> changes = EnumSet.noneOf(JvmState.class);
        for (ClassFacts type : types) {
            if (state.isIn(type)) {
                traits.add(Trait.STATIC_STATE);
            }
            for (OutsideCalls calls : type.outsideCalls().values()) {
                calls.traits().filter(OF_SETTINGS::contains).forEach(traits::add);
                reads.addAll(calls.reads);
                changes.addAll(calls.changes);
                if (calls.usesLibraryState(classes.keySet())) {
                    traits.add(Trait.USES_LIBRARY_STATE);
                }
            }
        }
        JvmUse jvm = new JvmUse(reads, changes, Set.of());
        return new Usage(Set.of(), 0, Set.of(), new StateUse(Set.of(), Set.of(), Set.of(), traits, Set.of(), jvm));
    }

    /** Why a test that uses this can give no verdict now, as a phrase that starts with "uses". */
    public Optional<String> whyUnusable(String id) {
        if (fault.isPresent()) {
            return Optional.of("uses the project, whose build files cannot be read: mend them and save");
        }
        return Optional.ofNullable(files.get(id)).filter(CompiledFile::isBroken).map(file -> {
            CellError error = file.errors().get(0);
            return "uses " + id + ", which does not compile: " + error.location() + ": "
                    + error.message().replaceAll("\\s*\\n\\s*", "; ").replaceAll(" +", " ");
        });
    }

    /** The errors of all the files. */
    public Optional<CellError> error() {
        return fault.or(() -> errorIn(file -> true));
    }

    public Optional<CellError> errorIn(Predicate<Path> isChosen) {
        List<CellError> errors = files.values().stream()
                .filter(file -> isChosen.test(file.path()))
                .flatMap(file -> file.errors().stream())
                .distinct()
                .toList();
        return errors.isEmpty() ? Optional.empty() : Optional.of(FileErrors.asOne(errors));
    }

    /** The files that declare a class with this simple or full name, or that have this name themselves. */
    public Set<String> idsNamed(String name) {
        String internal = "/" + name.replace('.', '/');
        return Stream.concat(
                        idsByClass.entrySet().stream()
                                .filter(each -> ("/" + each.getKey()).endsWith(internal))
                                .map(Map.Entry::getValue),
                        files.keySet().stream().filter(id -> id.equals("file " + name) || id.endsWith("/" + name)))
                .collect(Collectors.toSet());
    }

    /** The class that a file is named for, and where that is declared. */
    public Optional<Map.Entry<String, Location>> mainClassOf(String id) {
        return classesIn(id).stream()
                .min(Comparator.comparing(
                                (ClassFacts type) -> !id.endsWith(type.name.replaceFirst(".*/", "") + ".java"))
                        .thenComparing(type -> type.name))
                .map(type -> Map.entry(type.binaryName(), locate(type, "")));
    }

    /** Where a test is declared. One that its class inherits is placed at that class. */
    public Location locateTest(String className, String path) {
        int dot = path.lastIndexOf('.');
        ClassFacts outer = requireNonNull(classes.get(className.replace('.', '/')));
        ClassFacts type = dot < 0
                ? outer
                : classes.getOrDefault(outer.name + "$" + path.substring(0, dot).replace('.', '$'), outer);
        String method = path.substring(dot + 1);
        return locate(type, type.lineOf(method).isPresent() ? method : "");
    }

    private Location locate(ClassFacts type, String method) {
        String id = idOf(type.name).orElseThrow();
        int line = requireNonNull(files.get(id))
                .text()
                .map(source -> method.isEmpty()
                        ? source.lineOfType(type.name.replaceFirst(".*[/$](?=.)", ""))
                        : source.lineOfMethod(method, type.lineOf(method).orElse(0)))
                .orElse(0);
        return Location.inFile(id.substring("file ".length()), line);
    }

    /** The file of a class, which goes by its internal name. */
    Location fileOf(String className) {
        return Location.inFile(idOf(className).orElseThrow().substring("file ".length()), 1);
    }

    Optional<String> idOf(String className) {
        return Optional.ofNullable(idsByClass.get(className));
    }

    List<ClassFacts> classesIn(String id) {
        return Optional.ofNullable(files.get(id)).map(CompiledFile::classes).orElse(List.of());
    }

    /** These ids, and all that they lead to. */
    Set<String> reach(Set<String> ids) {
        Set<String> found = new HashSet<>(ids);
        for (Deque<String> open = new ArrayDeque<>(ids); !open.isEmpty(); ) {
            usesOf(open.pop()).stream().filter(found::add).forEach(open::add);
        }
        return found;
    }

    private Set<String> idsFor(Set<String> mentions, Set<String> linked, boolean findsClasses) {
        Set<String> ids =
                mentions.stream().flatMap(name -> idOf(name).stream()).collect(Collectors.toCollection(HashSet::new));
        if (findsClasses) {
            ids.add(ANY_CLASS);
        } else if (isForLibrary(
                linked.stream().filter(name -> !classes.containsKey(name)).toList())) {
            ids.add(FINDABLE_CLASSES);
        }
        return ids;
    }

    private static boolean isForLibrary(List<String> classNames) {
        return !classNames.stream().allMatch(FINDS_NOTHING.asMatchPredicate());
    }
}
