package litmus.internal.worker;

import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Notes which files and system properties each test of one class uses, and which it leaves changed. The host rewrites the JDK
 * methods through which a file is reached, so that each calls this first.
 */
public final class SharedStateWatch implements Consumer<Object> {
    /** The name of the default locales and time zone. Every test counts as using them. */
    public static final String DEFAULTS = "defaults";

    private static final String PROPERTY = "property ";
    private static final Path TEMPORARY =
            Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    private static final List<Long> ABSENT = List.of(0L, 0L);

    /** Looking at a file comes here again. */
    private static final ThreadLocal<Boolean> IS_LOOKING = new ThreadLocal<>();

    private static volatile @Nullable ClassRecord current;

    /** Watches the properties in force. It must come before the JDK is rewritten, since loading this class uses files. */
    @SuppressWarnings({"deprecation", "ClassNewInstance", "ReturnValueIgnored"})
    static void prepare() {
        Properties watched = new WatchedProperties();
        watched.putAll(System.getProperties());
        System.setProperties(watched);
        try {
            SharedStateWatch.class.newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Starts to watch a class. Whatever runs outside its test methods goes under the empty path. */
    static ClassRecord begin() {
        ClassRecord started = new ClassRecord();
        current = started;
        return started;
    }

    /** Called by the rewritten methods, with a {@code File} or a {@code Path}. */
    @Override
    public void accept(Object file) {
        ClassRecord watched = current;
        if (watched == null || IS_LOOKING.get() != null) {
            return;
        }
        IS_LOOKING.set(true);
        try {
            Path path = file instanceof File old ? Path.of(old.getPath()) : (Path) file;
            if (path != null
                    && path.getFileSystem().equals(TEMPORARY.getFileSystem())
                    && !path.toString().endsWith(".class")) {
                watched.noteFile(path.toAbsolutePath().normalize());
            }
        } catch (InvalidPathException noFile) {
            // The JDK tells the caller so.
        } finally {
            IS_LOOKING.remove();
        }
    }

    private static List<Long> stampOf(Path path) {
        File file = path.toFile();
        return file.isDirectory() ? List.of() : List.of(file.length(), file.lastModified());
    }

    /** What the tests of a class have used and left, by their paths. */
    static final class ClassRecord {
        private final Map<String, Set<String>> used = new ConcurrentHashMap<>();
        private final Map<String, Set<String>> left = new ConcurrentHashMap<>();
        private final Interval whole = new Interval();
        private volatile Interval step = new Interval();

        /** Gives what has happened since the last call to the test with this path. */
        void endStep(String path) {
            Interval ended = step;
            step = new Interval();
            used.computeIfAbsent(path, key -> ConcurrentHashMap.newKeySet()).addAll(ended.uses());
            if (!path.isEmpty()) {
                left.computeIfAbsent(path, key -> ConcurrentHashMap.newKeySet()).addAll(ended.changes());
            }
        }

        /** What {@code @BeforeAll} sets and {@code @AfterAll} puts back is not left. */
        void end() {
            current = null;
            Set<String> ofClass = whole.changes();
            left.values().forEach(ofClass::removeAll);
            left.put("", ofClass);
        }

        List<String> usedBy(String path) {
            return of(path, used);
        }

        List<String> leftBy(String path) {
            return of(path, left);
        }

        /** A class whose tests are no methods has them all. */
        private static List<String> of(String path, Map<String, Set<String>> byPath) {
            return (path.isEmpty() ? byPath.keySet().stream() : Stream.of("", path))
                    .flatMap(each -> byPath.getOrDefault(each, Set.of()).stream())
                    .distinct()
                    .toList();
        }

        private void noteFile(Path file) {
            whole.files.putIfAbsent(file, step.files.computeIfAbsent(file, SharedStateWatch::stampOf));
        }
    }

    /** A stretch of time, with the state as it found it. */
    private static final class Interval {
        private final Map<Path, List<Long>> files = new ConcurrentHashMap<>();
        private final Set<String> readProperties = ConcurrentHashMap.newKeySet();
        // The first look at the time zone sets a property, so this comes before them.
        private final List<Object> defaults = defaults();
        private final Map<Object, Object> properties = new HashMap<>(System.getProperties());

        private final boolean seesReads = System.getProperties() instanceof WatchedProperties;

        Set<String> uses() {
            Set<String> names = new HashSet<>();
            files.keySet().forEach(file -> names.add(file.toString()));
            // A test may have put other properties in force.
            (seesReads ? readProperties : properties.keySet()).forEach(key -> names.add(PROPERTY + key));
            return names;
        }

        Set<String> changes() {
            Set<String> names = new HashSet<>(defaults.equals(defaults()) ? Set.of() : Set.of(DEFAULTS));
            Map<Object, Object> now = new HashMap<>(System.getProperties());
            if (!now.equals(properties)) {
                Stream.concat(now.keySet().stream(), properties.keySet().stream())
                        .filter(key -> !Objects.equals(now.get(key), properties.get(key)))
                        .forEach(key -> names.add(PROPERTY + key));
            }
            IS_LOOKING.set(true);
            try {
                files.forEach((file, before) -> addIfChanged(file, before, names));
            } finally {
                IS_LOOKING.remove();
            }
            return names;
        }

        private static void addIfChanged(Path file, List<Long> before, Set<String> names) {
            List<Long> after = stampOf(file);
            if (!after.equals(before)) {
                names.add(file.toString());
                // Another test may list the folder.
                if ((before.equals(ABSENT) || after.equals(ABSENT)) && !TEMPORARY.equals(file.getParent())) {
                    names.add(String.valueOf(file.getParent()));
                }
            }
        }

        private static List<Object> defaults() {
            return List.of(
                    Locale.getDefault(),
                    Locale.getDefault(Locale.Category.DISPLAY),
                    Locale.getDefault(Locale.Category.FORMAT),
                    TimeZone.getDefault().getID());
        }
    }

    /** {@code System.getProperty} with a default comes here too. */
    private static final class WatchedProperties extends Properties {
        private static final long serialVersionUID = 1L;

        @Override
        public @Nullable String getProperty(String key) {
            ClassRecord watched = current;
            if (watched != null) {
                watched.step.readProperties.add(key);
            }
            return super.getProperty(key);
        }
    }
}
