package litmus.internal.build;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.internal.project.SourceSet;
import litmus.session.CellError;

/** Keeps a folder of classes and resources in step with one source set. A file that does not compile keeps its old classes. */
final class SourceSetBuild implements AutoCloseable {
    final SourceSet set;
    final Path folder;
    final List<Path> classPath;
    final ResourceCopier resources;
    private final Predicate<String> isCompiled;
    private final SourceSetCompiler compiler;
    private final Map<Path, CompiledFile> files = new TreeMap<>();
    private boolean hasGenerated;

    /** @param upstream the folders of the source sets that it uses */
    SourceSetBuild(SourceSet set, Path scratch, List<Path> upstream) throws IOException {
        this.set = set;
        this.folder = Files.createDirectories(scratch.resolve("classes"));
        this.resources = new ResourceCopier(set, folder);
        this.isCompiled = set.sourceFiles().matcher();
        this.classPath = Stream.of(List.of(folder), upstream, set.libraries())
                .flatMap(List::stream)
                .toList();
        this.compiler = new SourceSetCompiler(set, classPath, Files.createDirectories(scratch.resolve("generated")));
    }

    Collection<CompiledFile> files() {
        return files.values();
    }

    Optional<SourceText> textOf(Path file) {
        return Optional.ofNullable(files.get(file)).flatMap(CompiledFile::text);
    }

    /** Whether a file is one of its sources or resources, or would be if it existed. */
    boolean holds(Path file) {
        return isSource(file) || resources.holds(file);
    }

    /**
     * Compiles what must be.
     *
     * @param touched files that may have been written or deleted
     * @param change what has changed in earlier source sets. This adds its own.
     * @return the sources that really differ
     */
    List<Path> update(Set<Path> touched, ApiChange change) throws IOException {
        List<Path> saved = new ArrayList<>();
        List<SourceText> versions = new ArrayList<>();
        for (Path path : touched.stream().filter(this::isSource).toList()) {
            Optional<SourceText> before = textOf(path);
            Optional<SourceText> now = FileScanner.read(path)
                    .map(bytes -> new SourceText(path, new String(bytes, set.encoding()).replaceFirst("^\uFEFF", "")));
            if (!before.map(source -> source.text).equals(now.map(source -> source.text))) {
                saved.add(path);
                Stream.concat(before.stream(), now.stream()).forEach(versions::add);
                if (now.isEmpty()) {
                    remove(path, change);
                } else {
                    files.put(path, new CompiledFile(path, now, classesOf(path), List.of()));
                }
            }
        }
        if (!saved.isEmpty() || !change.isEmpty()) {
            Set<Path> chosen = new TreeSet<>(saved);
            chosen.retainAll(files.keySet());
            chosen.addAll(sources(CompiledFile::isBroken));
            chosen.addAll(concernedBy(change));
            compileUntilSettled(
                    chosen,
                    hasGenerated && (!change.isEmpty() || versions.stream().anyMatch(compiler.feedsProcessors())),
                    change);
        }
        return saved;
    }

    @Override
    public void close() throws IOException {
        compiler.close();
    }

    private boolean isSource(Path file) {
        // Cells are on the class path, where a module's descriptor means nothing.
        return file.toString().endsWith(".java")
                && !file.endsWith("module-info.java")
                && set.sources().stream()
                        .anyMatch(root -> file.equals(root)
                                || FileScanner.pathWithin(root, file)
                                        .filter(isCompiled)
                                        .isPresent());
    }

    /** Each round also takes the files of the last, since constants may depend on each other in a circle. */
    private void compileUntilSettled(Set<Path> chosen, boolean needsAll, ApiChange total) throws IOException {
        for (boolean isSettled = false; !isSettled; ) {
            // A processor may write one file from many, so it must see them all.
            if (needsAll) {
                chosen.addAll(sources(file -> true));
            }
            ApiChange change = new ApiChange();
            boolean isWhole = chosen.containsAll(sources(file -> true));
            compile(chosen, isWhole, change);
            total.add(change);
            needsAll = hasGenerated && !change.isEmpty() && !isWhole;
            isSettled = !chosen.addAll(concernedBy(change)) && !change.removesClass() && !needsAll;
        }
    }

    private Set<Path> concernedBy(ApiChange change) {
        if (change.isEmpty()) {
            return Set.of();
        }
        change.spreadTo(
                files.values().stream().flatMap(file -> file.classes().stream()).toList());
        return sources(file -> change.concerns(file.text().orElseThrow(), file.classes()));
    }

    /** javac writes no class while any file has an error, so those files are set aside and the rest are tried again. */
    private void compile(Set<Path> chosen, boolean isWhole, ApiChange change) throws IOException {
        List<SourceText> left = chosen.stream()
                .map(path -> requireNonNull(files.get(path)).text().orElseThrow())
                .collect(Collectors.toCollection(ArrayList::new));
        List<CellError> firstErrors = List.of();
        while (!left.isEmpty()) {
            SourceSetCompiler.Output output = compiler.compile(left);
            if (output.errors().isEmpty()) {
                accept(left, output, isWhole && firstErrors.isEmpty(), change);
                return;
            }
            for (SourceText source : left) {
                List<CellError> own = output.errors().get(source.path);
                if (own != null) {
                    // Later errors may only come from the want of a file that was set aside.
                    List<CellError> errors = firstErrors.isEmpty() || !isWantOfName(own) ? own : firstErrors;
                    files.put(
                            source.path,
                            new CompiledFile(source.path, Optional.of(source), classesOf(source.path), errors));
                }
            }
            firstErrors =
                    firstErrors.isEmpty() ? output.errors().values().iterator().next() : firstErrors;
            left.removeIf(source -> output.errors().containsKey(source.path));
        }
    }

    private static boolean isWantOfName(List<CellError> errors) {
        return errors.stream()
                .anyMatch(error -> error.message().matches("(?s)cannot find symbol.*|package .* does not exist"));
    }

    private void accept(List<SourceText> sources, SourceSetCompiler.Output output, boolean isWhole, ApiChange change)
            throws IOException {
        Map<Path, CompiledFile> compiled = new HashMap<>();
        output.classes()
                .forEach((path, classes) ->
                        compiled.put(path, new CompiledFile(path, Optional.empty(), classes, List.of())));
        for (SourceText source : sources) {
            compiled.put(
                    source.path,
                    new CompiledFile(
                            source.path,
                            Optional.of(source),
                            output.classes().getOrDefault(source.path, List.of()),
                            List.of()));
        }
        for (CompiledFile file : List.copyOf(files.values())) {
            if (isWhole && file.isGenerated() && !compiled.containsKey(file.path())) {
                remove(file.path(), change);
            }
        }
        Map<String, Long> onDisk = new HashMap<>();
        for (CompiledFile file : compiled.values()) {
            change.compare(classesOf(file.path()), file.classes());
            classesOf(file.path()).forEach(type -> onDisk.put(type.name, type.version));
        }
        files.putAll(compiled);
        for (ClassFacts type : compiled.values().stream()
                .flatMap(file -> file.classes().stream())
                .toList()) {
            if (!Objects.equals(onDisk.remove(type.name), type.version)) {
                Path file = folder.resolve(type.name + ".class");
                Files.createDirectories(requireNonNull(file.getParent()));
                Files.write(file, type.bytes);
            }
        }
        deleteClasses(onDisk.keySet());
        hasGenerated |= output.wroteResources() || compiled.values().stream().anyMatch(CompiledFile::isGenerated);
        if (output.wroteResources()) {
            resources.noteGenerated();
        }
    }

    private void remove(Path path, ApiChange change) throws IOException {
        List<ClassFacts> classes = classesOf(path);
        files.remove(path);
        change.compare(classes, List.of());
        deleteClasses(classes.stream().map(type -> type.name).collect(Collectors.toSet()));
    }

    /** But for those that another file declares now. */
    private void deleteClasses(Set<String> names) throws IOException {
        for (String name : names) {
            if (files.values().stream()
                    .flatMap(file -> file.classes().stream())
                    .noneMatch(type -> type.name.equals(name))) {
                Files.deleteIfExists(folder.resolve(name + ".class"));
            }
        }
    }

    private List<ClassFacts> classesOf(Path path) {
        return Optional.ofNullable(files.get(path)).map(CompiledFile::classes).orElse(List.of());
    }

    private Set<Path> sources(Predicate<CompiledFile> isChosen) {
        return files.values().stream()
                .filter(file -> !file.isGenerated() && isChosen.test(file))
                .map(CompiledFile::path)
                .collect(Collectors.toSet());
    }
}
