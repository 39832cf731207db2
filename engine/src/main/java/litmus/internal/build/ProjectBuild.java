package litmus.internal.build;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.internal.compile.StateUse;
import litmus.internal.file.TemporaryPath;
import litmus.internal.link.Recompilable;
import litmus.internal.project.PathPatterns;
import litmus.internal.project.ProjectFault;
import litmus.internal.project.ProjectModel;
import litmus.internal.project.SourceSet;
import litmus.result.Location;
import litmus.session.CellError;
import org.objectweb.asm.Opcodes;

/** The classes of a session's project, and of the files that it has loaded. They are kept in a temporary folder. */
public final class ProjectBuild implements AutoCloseable {
    private static final String LOADED = "the loaded files";

    private final TemporaryPath scratch = TemporaryPath.folder();
    private final FileScanner scanner = new FileScanner();
    private final Map<String, SourceSetBuild> builds = new LinkedHashMap<>();
    private Path directory;
    private Set<Path> buildFiles = Set.of();
    private Map<Path, Optional<FileScanner.Stamp>> compilerInputs = Map.of();
    private Optional<Supplier<ProjectModel>> tool = Optional.empty();
    private Optional<ProjectModel> model = Optional.empty();
    private Optional<SourceSet> loaded = Optional.empty();
    private Optional<ProjectModel> builtModel = Optional.empty();
    /** By their paths from the top of a source tree. */
    private final Map<String, Path> loadedFiles = new TreeMap<>();

    private Optional<CellError> fault = Optional.empty();
    private ProjectGraph graph = ProjectGraph.EMPTY;
    private int resourcesVersion;
    private int foldersMade;
    private boolean isArranged;

    /** A source file, by the name that the user knows, and its class files. */
    public record MainFile(String name, Path path, String text, List<byte[]> classes) {}

    /** Files are named from {@code directory} until a project is opened. */
    public ProjectBuild(Path directory) throws IOException {
        this.directory = directory;
    }

    public FileScanner scanner() {
        return scanner;
    }

    public ProjectGraph graph() {
        return graph;
    }

    public Optional<ProjectModel> model() {
        return model;
    }

    /** Takes effect at the next {@link #update}. {@code reader} is asked again when a build file changes. */
    public void open(ProjectModel first, Supplier<ProjectModel> reader) {
        isArranged &= model.equals(Optional.of(first)) && fault.isEmpty();
        tool = Optional.of(reader);
        model = Optional.of(first);
        directory = first.directory();
        fault = Optional.empty();
    }

    /**
     * Adds single files, from the next {@link #update} on. Those that the project has already are passed over.
     *
     * @param files by their paths from the top of a source tree
     */
    public void load(Map<String, Path> files, List<Path> libraries, List<String> compilerOptions) {
        loadedFiles.putAll(files);
        Optional<SourceSet> before = loaded;
        loaded = Optional.of(new SourceSet(
                LOADED,
                List.copyOf(loadedFiles.values()),
                PathPatterns.ALL,
                List.of(),
                List.of(),
                libraries,
                libraries,
                compilerOptions,
                StandardCharsets.UTF_8));
        isArranged &= loaded.equals(before);
    }

    /** Whether a file is one of the open project's own. */
    public boolean isInProject(Path file) {
        return builds.values().stream().anyMatch(build -> !build.set.name().equals(LOADED) && build.holds(file));
    }

    /** As in {@code Project csv: 56 source files}. */
    public String summary() {
        long count = graph.files.values().stream()
                .filter(file -> !file.isGenerated())
                .count();
        return "Project " + directory.getFileName() + ": " + count + (count == 1 ? " source file" : " source files");
    }

    /** The folders of classes and resources, in the order of a class path. */
    public List<Path> folders() {
        List<Path> folders = new ArrayList<>(
                builds.values().stream().map(build -> build.folder).toList());
        Collections.reverse(folders);
        return folders;
    }

    /** The folder of each class, by its binary name. */
    public Map<String, Path> foldersOfClasses() {
        Map<String, Path> folders = new HashMap<>();
        builds.values()
                .forEach(build -> build.files()
                        .forEach(file -> file.classes().forEach(type -> folders.put(type.binaryName(), build.folder))));
        return folders;
    }

    /** The files that compile and are no tests, of the module itself or loaded. One folder may hold both code and tests. */
    public List<MainFile> mainFiles() {
        return builds.values().stream()
                .flatMap(build -> build.files().stream()
                        .filter(file -> build.set.name().equals(LOADED)
                                || (build.set.name().matches("(.*:)?main") && isOfOpenModule(file))))
                .filter(file -> !file.isBroken()
                        && file.classes().stream()
                                .flatMap(type -> type.mentions.stream())
                                .noneMatch(name -> name.matches("(org/)?junit/.*")))
                .flatMap(file -> file.text().stream()
                        .map(source -> new MainFile(
                                ProjectGraph.shown(directory, file.path()),
                                file.path(),
                                source.text,
                                file.classes().stream().map(type -> type.bytes).toList())))
                .toList();
    }

    private boolean isOfOpenModule(CompiledFile file) {
        return file.path().startsWith(directory)
                || model.stream().flatMap(open -> open.modules().stream()).anyMatch(file.path()::startsWith);
    }

    /** The binary names of the classes that the build would run as tests, if they hold any. */
    public List<String> testClasses() {
        ProjectModel open = model.orElseThrow();
        Predicate<String> isRun = open.testClasses().matcher();
        return requireNonNull(builds.get(
                        open.sourceSets().get(open.sourceSets().size() - 1).name()))
                .files()
                .stream()
                .flatMap(file -> file.classes().stream())
                .filter(type -> !type.isLocal && (type.access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_SYNTHETIC)) == 0)
                .filter(type -> !type.isInner && isRun.test(type.name + ".class"))
                .map(ClassFacts::binaryName)
                .toList();
    }

    /** The {@link #mainFiles}, a source set at a time. */
    public List<Recompilable> recompilable() {
        Set<Path> main = mainFiles().stream().map(MainFile::path).collect(Collectors.toSet());
        List<Recompilable> sets = new ArrayList<>();
        for (SourceSetBuild build : builds.values()) {
            Map<String, CompiledFile> byName = new TreeMap<>();
            build.files().stream()
                    .filter(file ->
                            main.contains(file.path()) && !file.classes().isEmpty())
                    .forEach(file -> byName.put(ProjectGraph.shown(directory, file.path()), file));
            sets.add(new RecompiledFiles(build.set, build.classPath, byName));
        }
        return sets;
    }

    /**
     * Compiles and copies what has changed.
     *
     * @param areUsed says whether any of some resources has been looked for
     * @param isOutput accepts the resources, by their paths from the project's folder, that tests have written
     */
    public Optional<ProjectChange> update(Predicate<Set<String>> areUsed, Predicate<String> isOutput)
            throws IOException {
        FileScanner.Touched touched = scanner.takeTouched();
        Set<Path> saved =
                touched.surely().stream().filter(buildFiles::contains).collect(Collectors.toCollection(TreeSet::new));
        if (!saved.isEmpty()) {
            readModelAgain();
        }
        for (Path file : touched.surely()) {
            if (compilerInputs.containsKey(file) || CompilerInputs.isSettings(file)) {
                saved.add(file);
                isArranged = false;
            }
        }
        Map<Path, Optional<FileScanner.Stamp>> inputsBefore = compilerInputs;
        ApiChange api = new ApiChange();
        Set<Path> candidates = touched.possibly();
        boolean isRearranged = !isArranged;
        if (isRearranged) {
            arrange();
            candidates = Stream.of(
                            candidates,
                            scanner.takeTouched().possibly(),
                            scanner.known().keySet())
                    .flatMap(Set::stream)
                    .collect(Collectors.toSet());
        }
        Set<String> resources = new HashSet<>();
        boolean resourcesMatter = builtModel.isPresent()
                && (!builtModel.equals(model) || (isRearranged && !inputsBefore.equals(compilerInputs)));
        builtModel = model;
        List<Path> differing = new ArrayList<>();
        for (SourceSetBuild build : builds.values()) {
            // Such a file is copied, and counts for nothing.
            build.resources.update(candidates.stream()
                    .filter(file -> isOutput.test(ProjectGraph.shown(directory, file)))
                    .collect(Collectors.toSet()));
            build.resources.takeChanged();
            List<Path> copied = build.resources.update(candidates);
            differing.addAll(copied);
            differing.addAll(build.update(candidates, api));
            resources.addAll(build.resources.takeChanged());
            resourcesMatter |= !copied.stream().allMatch(build.resources::isAmongSources);
        }
        differing.stream().filter(touched.possibly()::contains).forEach(saved::add);
        if (saved.isEmpty() && !isRearranged) {
            return Optional.empty();
        }
        if (!graph.files.isEmpty() && (resourcesMatter || (!resources.isEmpty() && areUsed.test(resources)))) {
            resourcesVersion++;
        }
        if (builds.containsKey(LOADED)) {
            LoadedSources.keep(loadedFiles, requireNonNull(builds.get(LOADED)));
        }
        ProjectGraph before = graph;
        graph = new ProjectGraph(
                directory,
                builds.values().stream()
                        .flatMap(build -> build.files().stream())
                        .toList(),
                builds.values().stream()
                        .flatMap(build -> build.resources.namedClasses())
                        .collect(Collectors.toSet()),
                resourcesVersion,
                fault);
        return Optional.of(new ProjectChange(
                before,
                graph,
                saved.stream().map(file -> ProjectGraph.shown(directory, file)).toList(),
                resources,
                isRearranged || !api.isEmpty()));
    }

    @Override
    public void close() throws IOException {
        for (SourceSetBuild build : builds.values()) {
            build.close();
        }
        scratch.close();
    }

    private void readModelAgain() {
        try {
            model = Optional.of(tool.orElseThrow().get());
            // Even with an equal model, the tool has written its generated files anew since they were looked at.
            isArranged = false;
            fault = Optional.empty();
        } catch (ProjectFault unreadable) {
            fault = Optional.of(CellError.usage(String.valueOf(unreadable.getMessage()), Location.UNKNOWN));
            buildFiles = StateUse.union(buildFiles, Set.copyOf(unreadable.buildFiles()));
            aimScanner();
        }
    }

    /** Keeps the builds of the source sets up to the first that differs, and none if one of the {@link CompilerInputs} does. */
    private void arrange() throws IOException {
        Map<String, SourceSetBuild> old = new HashMap<>(builds);
        builds.clear();
        Map<Path, Optional<FileScanner.Stamp>> inputs = model.isPresent() ? CompilerInputs.of(model.get()) : Map.of();
        boolean isSame = inputs.equals(compilerInputs);
        compilerInputs = inputs;
        for (SourceSet set : model.map(ProjectModel::sourceSets).orElse(List.of())) {
            isSame = add(
                    set,
                    set.uses().stream()
                            .map(name -> requireNonNull(builds.get(name)).folder)
                            .toList(),
                    isSame,
                    old);
        }
        if (loaded.isPresent()) {
            SourceSet all = loaded.get();
            List<Path> own =
                    all.sources().stream().filter(file -> !isInProject(file)).toList();
            add(
                    new SourceSet(
                            all.name(),
                            own,
                            all.sourceFiles(),
                            List.of(),
                            List.of(),
                            all.libraries(),
                            all.processorPath(),
                            all.compilerOptions(),
                            all.encoding()),
                    folders(),
                    isSame,
                    old);
        }
        for (SourceSetBuild unused : old.values()) {
            unused.close();
        }
        buildFiles = Set.copyOf(model.map(ProjectModel::buildFiles).orElse(List.of()));
        aimScanner();
        isArranged = true;
    }

    private void aimScanner() {
        List<SourceSetBuild> current = List.copyOf(builds.values());
        List<Path> roots = new ArrayList<>();
        for (SourceSetBuild build : current) {
            roots.addAll(build.set.sources());
            build.set.resources().forEach(resources -> roots.add(resources.folder()));
        }
        scanner.lookAt(
                roots,
                file -> CompilerInputs.isSettings(file) || current.stream().anyMatch(build -> build.holds(file)),
                StateUse.union(buildFiles, compilerInputs.keySet()));
    }

    private boolean add(SourceSet set, List<Path> upstream, boolean mayKeep, Map<String, SourceSetBuild> old)
            throws IOException {
        SourceSetBuild was = old.get(set.name());
        boolean keeps = mayKeep && was != null && was.set.equals(set);
        builds.put(
                set.name(),
                keeps
                        ? requireNonNull(old.remove(set.name()))
                        : new SourceSetBuild(set, scratch.path().resolve(Integer.toString(++foldersMade)), upstream));
        return keeps;
    }
}
