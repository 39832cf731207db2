package litmus.internal.build;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.internal.file.Folders;
import litmus.internal.project.ResourceFolder;
import litmus.internal.project.SourceSet;

/** Copies the resources of a source set beside its classes, as its build would. */
final class ResourceCopier {
    private final SourceSet set;
    private final Path target;
    private final Map<ResourceFolder, Predicate<String>> folders = new LinkedHashMap<>();
    /** By the name that a class loader knows each by. */
    private final Map<String, Long> versions = new HashMap<>();
    /** The classes that files in {@code META-INF}, XML and properties name, by resource. */
    private final Map<String, Set<String>> names = new HashMap<>();

    private final Set<String> changed = new HashSet<>();

    private static final Pattern MAY_NAME_CLASSES = Pattern.compile("META-INF/.*|.*\\.(xml|properties|ya?ml)");
    private static final Pattern CLASS_NAME =
            Pattern.compile("\\p{javaJavaIdentifierStart}[\\p{javaJavaIdentifierPart}.]*+");

    ResourceCopier(SourceSet set, Path target) {
        this.set = set;
        this.target = target;
        set.resources().forEach(folder -> folders.put(folder, folder.files().matcher()));
    }

    boolean holds(Path file) {
        return folders.keySet().stream().anyMatch(folder -> nameIn(folder, file).isPresent());
    }

    /** Whether this resource lies among sources, where a notebook may keep its data too. */
    boolean isAmongSources(Path file) {
        return set.sources().stream().anyMatch(file::startsWith);
    }

    /** Returns those of the files that really differ. */
    List<Path> update(Set<Path> touched) throws IOException {
        List<Path> saved = new ArrayList<>();
        for (Path file : touched) {
            for (ResourceFolder folder : folders.keySet()) {
                Optional<String> name = nameIn(folder, file);
                if (name.isPresent() && copy(name.get(), FileScanner.read(file))) {
                    saved.add(file);
                }
            }
        }
        return saved;
    }

    /** For when an annotation processor has written some. */
    void noteGenerated() {
        changed.add("META-INF/");
    }

    /** The names of the resources that have changed since the last call. */
    Set<String> takeChanged() {
        Set<String> taken = Set.copyOf(changed);
        changed.clear();
        return taken;
    }

    /** Internal names, most of which are no class's. */
    Stream<String> namedClasses() {
        return names.values().stream().flatMap(Set::stream);
    }

    private Optional<String> nameIn(ResourceFolder folder, Path file) {
        return FileScanner.pathWithin(folder.folder(), file)
                .filter(requireNonNull(folders.get(folder)))
                .map(path -> folder.target().isEmpty() ? path : folder.target().replaceFirst("/*$", "/") + path)
                // A target such as ../other is outside the class path.
                .filter(name -> target.resolve(name).normalize().startsWith(target));
    }

    private boolean copy(String name, Optional<byte[]> content) throws IOException {
        if (content.map(Digest::of).equals(Optional.ofNullable(versions.get(name)))) {
            return false;
        }
        Path copy = target.resolve(name);
        changed.add(name);
        names.remove(name);
        versions.remove(name);
        Folders.delete(copy);
        if (content.isPresent()) {
            Files.createDirectories(requireNonNull(copy.getParent()));
            Files.write(copy, content.get());
            versions.put(name, Digest.of(content.get()));
            if (MAY_NAME_CLASSES.matcher(name).matches()) {
                names.put(
                        name,
                        CLASS_NAME
                                .matcher(new String(content.get(), StandardCharsets.UTF_8))
                                .results()
                                .map(found -> found.group().replace('.', '/'))
                                .collect(Collectors.toSet()));
            }
        }
        return true;
    }
}
