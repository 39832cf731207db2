package litmus.internal.project;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A project with no build file: Maven's layout, or {@code src} and {@code test}, or just a folder of sources. */
final class PlainFolder {
    private PlainFolder() {}

    static ProjectModel modelOf(Path directory) {
        Path lib = directory.resolve("lib");
        List<Path> jars = jarsIn(lib);
        List<SourceSet> sets;
        if (Files.isDirectory(directory.resolve("src/main/java"))) {
            sets = List.of(
                    sourceSet(
                            "main", directory.resolve("src/main/java"), directory.resolve("src/main/resources"), jars),
                    sourceSet(
                            "test", directory.resolve("src/test/java"), directory.resolve("src/test/resources"), jars));
        } else if (Files.isDirectory(directory.resolve("src"))) {
            sets = List.of(
                    sourceSet("main", directory.resolve("src"), directory.resolve("src"), jars),
                    sourceSet("test", directory.resolve("test"), directory.resolve("test"), jars));
        } else {
            sets = List.of(sourceSet("main", directory, directory, jars));
        }
        return new ProjectModel(
                directory, sets, jars, List.of(lib), PathPatterns.ALL, "", List.of(), Map.of(), List.of());
    }

    private static SourceSet sourceSet(String name, Path sources, Path resources, List<Path> jars) {
        // Among sources lie the classes of a javac run by hand, and notebooks, which are saved all the time.
        PathPatterns files = sources.equals(resources)
                ? new PathPatterns(
                        List.of(), List.of("**/*.java", "**/*.class", "**/*.ipynb", "**/*.jar", "**/.*", "**/.*/"))
                : PathPatterns.ALL;
        return new SourceSet(
                name,
                List.of(sources),
                PathPatterns.ALL,
                List.of(new ResourceFolder(resources, files, "")),
                name.equals("main") ? List.of() : List.of("main"),
                jars,
                jars,
                List.of(),
                StandardCharsets.UTF_8);
    }

    private static List<Path> jarsIn(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
