package litmus.internal.project;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds a project, and tells what it consists of. */
public final class ProjectFinder {
    private static final List<String> BUILD_FILES = List.of("pom.xml", "build.gradle", "build.gradle.kts");

    private ProjectFinder() {}

    /** The folder itself, or the nearest above it, that has a build file or a {@code src} folder. */
    public static Optional<Path> nearest(Path folder) {
        return Stream.iterate(folder.toAbsolutePath().normalize(), each -> each != null, Path::getParent)
                .filter(each -> Files.isDirectory(each.resolve("src"))
                        || BUILD_FILES.stream().map(each::resolve).anyMatch(Files::isRegularFile))
                .findFirst();
    }

    /**
     * The model as it is now. It is asked for again whenever one of its build files changes.
     *
     * @param directory absolute and normalized
     * @param progress takes a sentence for the user before anything slow
     */
    public static ProjectModel read(Path directory, Consumer<String> progress) {
        return PlainFolder.modelOf(directory);
    }
}
