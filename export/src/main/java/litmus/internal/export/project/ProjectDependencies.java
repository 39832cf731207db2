package litmus.internal.export.project;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.internal.export.input.ExportRefusal;
import litmus.internal.export.input.JarBuilder;
import litmus.internal.export.input.NotebookLibraries;
import litmus.internal.export.program.TranslatedNotebook;
import litmus.internal.maven.Coordinates;
import litmus.internal.processor.AnnotationProcessors;
import litmus.internal.workerclient.WorkerClient;

/** The libraries of all the notebooks of a project, which has one class path. */
final class ProjectDependencies {
    static final String RUNTIME = "litmus-runtime";

    private static final String DEFAULT_JUNIT = "6.1.3";
    /** Older ones lack what the runtime's extension uses. */
    private static final String OLDEST_JUNIT = "5.9.3";

    private static final String IN_EVERY_PROJECT =
            "org\\.junit(\\.jupiter:junit-jupiter(-api|-params|-engine)?|\\.platform:junit-platform-launcher|:junit-bom)";

    final Map<String, String> repositories = new LinkedHashMap<>();
    final Set<Coordinates> managed = new LinkedHashSet<>();
    final Map<String, Coordinates> fromMaven = new LinkedHashMap<>();
    /** The keys of those that more than tests may use. */
    final Set<String> mainScope = new HashSet<>();
    /** The jars that the project carries, by their names without the extension. */
    final Map<String, byte[]> carried = new LinkedHashMap<>();

    final String junitVersion;
    boolean hasProcessors;

    ProjectDependencies(List<TranslatedNotebook> notebooks) throws IOException {
        carried.put(RUNTIME, JarBuilder.of(WorkerClient.runtimeClassPath()));
        List<String> junit = new ArrayList<>();
        List<String> clashes = new ArrayList<>();
        Map<String, TranslatedNotebook> askedBy = new HashMap<>();
        for (TranslatedNotebook notebook : notebooks) {
            NotebookLibraries own = notebook.libraries();
            own.repositories().forEach(this::addRepository);
            managed.addAll(own.boms);
            managed.addAll(own.pinned.values());
            own.loaded().values().stream()
                    .filter(each -> each.group().matches("org\\.junit\\.(jupiter|vintage)"))
                    .forEach(each -> junit.add(each.version()));
            own.dependencies.forEach((key, library) -> {
                if (!own.hasTestScope(library)) {
                    mainScope.add(key);
                }
                Coordinates first = fromMaven.computeIfAbsent(key, unused -> library);
                TranslatedNotebook other = askedBy.computeIfAbsent(key, unused -> notebook);
                if (!first.equals(library) && !isOfJUnit(library)) {
                    clashes.add(notebook.input().name() + " uses " + key + " " + library.version() + " and "
                            + other.input().name() + " uses " + first.version()
                            + ", and a project can have only one. Export them apart.");
                }
            });
            try (AnnotationProcessors processors = new AnnotationProcessors(
                    notebook.input().classPath(), notebook.input().options().compilerOptions())) {
                hasProcessors |= !processors.isEmpty();
            }
            notebook.jars().forEach((entry, jar) -> carry(entry, jar.bytes(), notebook.packageName()));
        }
        if (!clashes.isEmpty()) {
            throw new ExportRefusal(clashes);
        }
        fromMaven.keySet().removeIf(key -> key.matches(IN_EVERY_PROJECT));
        managed.removeIf(each -> isOfJUnit(each) || (!each.isPom() && fromMaven.containsKey(each.key())));
        junit.add(junit.isEmpty() ? DEFAULT_JUNIT : OLDEST_JUNIT);
        junitVersion = junit.stream()
                .max(Comparator.comparing(ModuleDescriptor.Version::parse))
                .orElseThrow();
    }

    /** Whether JUnit's BOM gives its version. */
    static boolean isOfJUnit(Coordinates library) {
        return library.group().matches("org\\.junit(\\.(jupiter|platform|vintage))?");
    }

    private void addRepository(String id, String url) {
        if (!repositories.containsValue(url)) {
            repositories.put(repositories.containsKey(id) ? id + "-" + (repositories.size() + 1) : id, url);
        }
    }

    private void carry(Path entry, byte[] jar, String packageName) {
        if (carried.values().stream().noneMatch(other -> Arrays.equals(other, jar))) {
            String base = !Files.isRegularFile(entry)
                    ? packageName + "-classes"
                    : String.valueOf(entry.getFileName())
                            .replaceFirst("\\.[^.]*$", "")
                            .replaceAll("[^\\w.-]+", "-");
            String name = base;
            for (int number = 2; carried.containsKey(name); number++) {
                name = base + "-" + number;
            }
            carried.put(name, jar);
        }
    }
}
