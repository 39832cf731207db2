package litmus.internal.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import litmus.internal.file.Folders;

/** Gathers the files that a build tool's answer rests on. */
final class BuildInputs {
    private final BuildTool tool;
    private final ProjectCopy copy;
    private final Set<Path> paths = new LinkedHashSet<>();

    BuildInputs(BuildTool tool, ProjectCopy copy) {
        this.tool = tool;
        this.copy = copy;
    }

    /** What a folder holds, but for the build's output and the files that editors keep beside the user's. */
    static List<Path> children(Path folder, BuildTool tool) throws IOException {
        return Folders.children(folder).stream()
                .filter(child -> !String.valueOf(child.getFileName()).matches("\\..*|.*~|#.*#|.*\\.ipynb"))
                .filter(child -> !ProjectCopy.isLeftOut(child, tool))
                .sorted()
                .toList();
    }

    List<Path> toList() {
        return List.copyOf(paths);
    }

    /** Adds a file, or a folder with all that it holds. */
    void add(Path path) throws IOException {
        add(path, file -> true, folder -> true);
    }

    void add(Path path, Predicate<Path> takesFile, Predicate<Path> entersFolder) throws IOException {
        if (copy.isOutput(path)) {
            return;
        }
        if (!Files.isDirectory(path)) {
            if (takesFile.test(path) || Files.notExists(path)) {
                paths.add(path);
            }
        } else if (entersFolder.test(path) && copy.wasCopied(path)) {
            paths.add(path);
            for (Path child : children(path, tool)) {
                add(child, takesFile, entersFolder);
            }
        }
    }

    /** Whether a folder of a repository or a cache holds a version that may be published again. */
    static boolean isOfSnapshot(Path folder) {
        return folder.toString().endsWith("-SNAPSHOT");
    }

    /** Adds a folder outside the project, with the files directly in it that have this ending. */
    void addOutside(Path folder, String ending) throws IOException {
        paths.add(folder);
        if (Files.isDirectory(folder)) {
            children(folder, tool).stream()
                    .filter(file -> file.toString().endsWith(ending))
                    .forEach(paths::add);
        }
    }

    /** Another build of a snapshot may need other libraries. Gradle keeps each in a folder below that of the version. */
    void addIfSnapshot(Path file) throws IOException {
        for (Path folder : ProjectFinder.upwards(file).skip(1).limit(2).toList()) {
            if (isOfSnapshot(folder) && !copy.holds(folder) && !copy.wasCopied(folder)) {
                addOutside(folder, ".pom");
            }
        }
    }

    /**
     * Adds what a module's generators may have read without saying so: all under {@code src} that is not in one of the
     * {@code followed} folders.
     */
    void addGeneratorInputs(Path module, Set<Path> followed) throws IOException {
        add(
                module.resolve("src"),
                file -> true,
                folder ->
                        !followed.contains(folder) && !folder.endsWith("src/site") && !folder.endsWith("src/changes"));
    }
}
