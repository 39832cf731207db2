package litmus.internal.export.input;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import litmus.internal.file.Folders;
import litmus.internal.maven.Coordinates;
import litmus.internal.project.ProjectFault;
import litmus.internal.project.ProjectFinder;
import litmus.internal.project.ProjectModel;
import litmus.internal.project.ResourceFolder;
import litmus.internal.project.SourceSet;

/** An existing project that notebooks are exported into. */
public final class TargetProject {
    private static final Pattern LEVEL = Pattern.compile("--?(?:release|source)[ =](?:1\\.)?(\\d+)");
    private static final Pattern LICENCE =
            Pattern.compile("(?s)\\A\\s*(/\\*.*?\\*/|(//[^\\n]*\\n)+)\\s*(?=package |import )");
    private static final Pattern SUBCLASS =
            Pattern.compile("\\bextends\\s+([\\w.]+)|\\bnew\\s+([\\w.]+)[^;{\\n]*\\)\\s*\\{");
    private static final int OLDEST_FOR_JUNIT_6 = 17;

    private final ProjectModel model;
    private final SourceSet main;
    private final SourceSet tests;
    private final LibraryClasses libraries;
    private final LibraryClasses mainLibraries;

    /** Asks the project's build tool, unless its answer is known. */
    public static TargetProject at(Path folder, Consumer<String> progress) throws ExportRefusal {
        Path directory = folder.toAbsolutePath().normalize();
        if (!ProjectFinder.nearest(directory).equals(Optional.of(directory))) {
            throw new ExportRefusal(folder + " is no Maven or Gradle project. To make a new one, export with --to.");
        }
        ProjectModel model;
        try {
            model = ProjectFinder.read(directory, progress);
        } catch (ProjectFault unreadable) {
            throw new ExportRefusal(String.valueOf(unreadable.getMessage()));
        }
        String modules = model.modules().stream()
                .map(module -> directory.relativize(module).toString())
                .collect(joining(", "));
        return of(model)
                .orElseThrow(() -> new ExportRefusal(directory
                        + (modules.isEmpty()
                                ? " has no folders for sources and tests. Name a Maven or Gradle project."
                                : " only gathers modules. Export into one of them: " + modules + ".")));
    }

    /** Empty unless it has main sources and tests of its own. */
    static Optional<TargetProject> of(ProjectModel model) {
        List<SourceSet> sets = model.sourceSets();
        return model.modules().isEmpty()
                        && sets.size() >= 2
                        && sets.stream()
                                .skip(sets.size() - 2L)
                                .noneMatch(set -> set.sources().isEmpty())
                ? Optional.of(new TargetProject(model))
                : Optional.empty();
    }

    private TargetProject(ProjectModel model) {
        List<SourceSet> sets = model.sourceSets();
        this.model = model;
        main = sets.get(sets.size() - 2);
        tests = sets.get(sets.size() - 1);
        libraries = new LibraryClasses(classPath());
        mainLibraries = new LibraryClasses(main.libraries());
    }

    public Path directory() {
        return model.directory();
    }

    public Path sources(boolean ofTests) {
        return set(ofTests).sources().get(0);
    }

    public Path testResources() {
        return tests.resources().stream()
                .map(ResourceFolder::folder)
                .filter(folder -> folder.startsWith(directory()))
                .findFirst()
                .orElse(directory().resolve("src/test/resources"));
    }

    public Charset encoding(boolean ofTests) {
        return set(ofTests).encoding();
    }

    /** The language level, which is no newer than the running JDK's. */
    public int release(boolean ofTests) {
        Matcher level = LEVEL.matcher(String.join(" ", set(ofTests).compilerOptions()));
        return Math.min(
                level.find() ? Integer.parseInt(level.group(1)) : Integer.MAX_VALUE,
                Runtime.version().feature());
    }

    /** The jars of its tests. */
    public List<Path> classPath() {
        return Stream.concat(tests.libraries().stream(), model.libraries().stream())
                .distinct()
                .toList();
    }

    boolean isForTestsAlone(Path jar) {
        return !main.libraries().contains(jar);
    }

    public List<Path> sourcePath() {
        return model.sourceSets().stream()
                .flatMap(set -> set.sources().stream())
                .filter(Files::isDirectory)
                .toList();
    }

    public JUnitApi junit() {
        return !hasLibraryClass(JUnitApi.JUPITER.assertions()) && hasLibraryClass(JUnitApi.JUNIT_4.assertions())
                ? JUnitApi.JUNIT_4
                : JUnitApi.JUPITER;
    }

    /** The JUnit to add, if it has none. */
    public Optional<Coordinates> missingJUnit() {
        return hasLibraryClass(junit().assertions())
                ? Optional.empty()
                : Optional.of(Coordinates.parse("org.junit.jupiter:junit-jupiter:"
                        + (release(true) < OLDEST_FOR_JUNIT_6 ? "5.13.4" : "6.1.3")));
    }

    /** Whether the build runs a class of this full name as a test. */
    public boolean runs(String className) {
        return model.testClasses().matcher().test(className.replace('.', '/') + ".class");
    }

    // The classes below go by their binary names.

    public boolean hasLibraryClass(String name) {
        return libraries.entryOf(name).isPresent();
    }

    public Optional<Path> sourceOf(String name) {
        String file = name.replaceFirst("\\$.*", "").replace('.', '/') + ".java";
        return sourcePath().stream()
                .map(folder -> folder.resolve(file))
                .filter(Files::isRegularFile)
                .findFirst();
    }

    /** The text of each of these that is a class of the project which nothing there extends, by its name. */
    public Map<String, String> sourcesWithoutSubclasses(Set<String> names) throws IOException {
        Map<String, String> texts = new TreeMap<>();
        for (String name : names) {
            Optional<Path> file = sourceOf(name).filter(each -> !name.contains("$"));
            if (file.isPresent()) {
                texts.put(name, new String(Files.readAllBytes(file.get()), main.encoding()));
            }
        }
        texts.values()
                .removeIf(text -> Pattern.compile("(?m)^[\\s\\w]*\\b(interface|abstract)\\s")
                        .matcher(text)
                        .find());
        for (Path root : texts.isEmpty() ? List.<Path>of() : sourcePath()) {
            try (Stream<Path> files = Files.walk(root)) {
                for (Path file : files.filter(TargetProject::isClassSource).toList()) {
                    SUBCLASS.matcher(new String(Files.readAllBytes(file), main.encoding()))
                            .results()
                            .map(found -> "." + requireNonNullElse(found.group(1), found.group(2)))
                            .forEach(parent -> texts.keySet().removeIf(name -> ("." + name).endsWith(parent)));
                }
            }
        }
        return texts;
    }

    /** Whether the tests have the class, and the main sources do not. */
    public boolean isTestClass(String name) {
        return sourceOf(name)
                .map(file -> tests.sources().stream().anyMatch(file::startsWith))
                .orElseGet(() ->
                        hasLibraryClass(name) && mainLibraries.entryOf(name).isEmpty());
    }

    /** The package that holds all the others, unless there are no sources or they have none in common. */
    public Optional<String> rootPackage() throws IOException {
        Path root = Files.isDirectory(sources(false)) ? sources(false) : sources(true);
        List<String> names = new ArrayList<>();
        for (Path folder = root; Files.isDirectory(folder); ) {
            List<Path> children = Folders.children(folder).stream()
                    .filter(child -> Files.isDirectory(child)
                            ? SourceVersion.isIdentifier(String.valueOf(child.getFileName()))
                            : isClassSource(child))
                    .toList();
            if (children.size() != 1 || !Files.isDirectory(children.get(0))) {
                break;
            }
            folder = children.get(0);
            names.add(String.valueOf(folder.getFileName()));
        }
        return names.isEmpty() ? Optional.empty() : Optional.of(String.join(".", names));
    }

    /** The licence comment that most of its sources start with, and a line end; or empty. Some builds fail on a file without it. */
    public String licence() throws IOException {
        Map<String, Integer> counts = new TreeMap<>();
        for (boolean ofTests : List.of(false, true)) {
            if (Files.isDirectory(sources(ofTests))) {
                try (Stream<Path> files = Files.walk(sources(ofTests))) {
                    for (Path file : files.filter(TargetProject::isClassSource)
                            .sorted()
                            .limit(20)
                            .toList()) {
                        Matcher comment = LICENCE.matcher(
                                new String(Files.readAllBytes(file), encoding(ofTests)).replace("\r\n", "\n"));
                        boolean isLicence =
                                comment.find() && comment.group(1).matches("(?is).*(licen[cs]e|copyright).*");
                        counts.merge(isLicence ? comment.group(1).strip() + "\n" : "", 1, Integer::sum);
                    }
                }
            }
        }
        return counts.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse("");
    }

    private static boolean isClassSource(Path file) {
        return String.valueOf(file.getFileName()).matches("[^-]+\\.java") && Files.isRegularFile(file);
    }

    private SourceSet set(boolean ofTests) {
        return ofTests ? tests : main;
    }
}
