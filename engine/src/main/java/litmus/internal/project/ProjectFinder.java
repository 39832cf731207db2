package litmus.internal.project;

import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileLockInterruptionException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import litmus.internal.file.FileFault;

/** Finds a project, and tells what it consists of. */
public final class ProjectFinder {

    private ProjectFinder() {}

    /** The folder itself, or the nearest above it, that has a build file or a {@code src} folder. */
    public static Optional<Path> nearest(Path folder) {
        return upwards(folder.toAbsolutePath().normalize())
                .filter(each ->
                        Files.isDirectory(each.resolve("src")) || MavenBuild.isIn(each) || GradleBuild.isIn(each))
                .findFirst();
    }

    /**
     * The model as it is now. It is asked for again whenever one of its build files changes.
     *
     * @param directory absolute and normalized
     * @param progress takes a sentence for the user before anything slow
     * @throws ProjectFault if the build tool is missing or fails, or the thread is interrupted
     */
    public static ProjectModel read(Path directory, Consumer<String> progress) {
        try {
            if (MavenBuild.isIn(directory)) {
                return new ModelCache(MavenBuild.of(directory), directory).read(progress);
            }
            return GradleBuild.isIn(directory) || GradleBuild.includes(directory)
                    ? new ModelCache(GradleBuild.of(directory), directory).read(progress)
                    : PlainFolder.modelOf(directory);
        } catch (InterruptedException | FileLockInterruptionException | ClosedByInterruptException interrupted) {
            Thread.currentThread().interrupt();
            throw new ProjectFault("Opening " + directory + " was interrupted.", List.of());
        } catch (IOException e) {
            String file = e instanceof FileSystemException system ? system.getFile() + ": " : "";
            throw new ProjectFault("Cannot open " + directory + ": " + file + FileFault.explain(e), List.of());
        }
    }

    /** The folder, and each one above it. */
    static Stream<Path> upwards(Path folder) {
        return Stream.iterate(folder, Objects::nonNull, Path::getParent);
    }
}
