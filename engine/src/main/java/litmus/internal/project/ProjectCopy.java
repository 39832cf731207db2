package litmus.internal.project;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import litmus.internal.file.CacheFolder;
import litmus.internal.process.WindowsPrograms;

/**
 * A copy of a project in the cache. The build tool runs there, so whatever its plugins write stays out of the project.
 */
final class ProjectCopy {
    private static final Set<String> NEVER_READ =
            Set.of(".git", ".hg", ".svn", ".gradle", ".kotlin", ".idea", ".ipynb_checkpoints", "node_modules");
    /** A file past this size is linked to, as it is data that a build only reads. */
    private static final long LARGE = 16 << 20;

    private static final int MAX_FILES = 200_000;

    private final BuildTool tool;
    private final Path originalTop;
    private final Path top;
    /** Each original that was copied, with the time that it then had. */
    private final Map<Path, FileTime> copied = new LinkedHashMap<>();

    private ProjectCopy(BuildTool tool, Path originalTop, Path top) {
        this.tool = tool;
        this.originalTop = originalTop;
        this.top = top;
    }

    /** Copies the build's folder, and the modules and parents outside it, into {@code folder}. */
    static ProjectCopy make(BuildTool tool, Path folder) throws IOException {
        List<Path> parts = new ArrayList<>(List.of(tool.root()));
        for (Path file : tool.buildFiles()) {
            boolean isModule = file.endsWith("pom.xml") && Files.isDirectory(file.resolveSibling("src"));
            if (Files.exists(file)) {
                parts.add(isModule ? file.resolveSibling("") : file);
            }
        }
        Optional<Path> checkout = ProjectFinder.upwards(tool.root())
                .filter(each -> Files.exists(each.resolve(".git")))
                .findFirst();
        Path common = ProjectFinder.upwards(checkout.orElse(tool.root()))
                .filter(each -> parts.stream().allMatch(part -> part.startsWith(each)))
                .findFirst()
                .orElseThrow(() -> new IOException("its modules are on different drives."));
        // Gradle names a project after its folder.
        ProjectCopy copy =
                new ProjectCopy(tool, common, folder.resolve(Objects.toString(common.getFileName(), "root")));
        for (Path part : parts) {
            if (!copy.copied.containsKey(part)) {
                copy.add(part);
            }
        }
        if (checkout.isPresent()) {
            GitCopy.make(checkout.get().resolve(".git"), copy.of(checkout.get()).resolve(".git"));
        }
        return copy;
    }

    /** Whether a folder holds nothing that a build reads: its own output, an editor's files and the like. */
    static boolean isLeftOut(Path folder, BuildTool tool) {
        return NEVER_READ.contains(String.valueOf(folder.getFileName()))
                || tool.isOutput(folder)
                || folder.equals(CacheFolder.path())
                || Files.exists(folder.resolve("pyvenv.cfg"));
    }

    Path top() {
        return top;
    }

    Path of(Path original) {
        return top.resolve(originalTop.relativize(original));
    }

    boolean holds(Path path) {
        return path.startsWith(top);
    }

    /** The place in the project that a path in the copy stands for. Any other path stands for itself. */
    Path originalOf(Path path) {
        return holds(path) ? originalTop.resolve(top.relativize(path)).normalize() : path;
    }

    /** Puts the project's paths in the place of the copy's. */
    String withOriginalPaths(String text) {
        return text.replace(top.toString(), originalTop.toString());
    }

    boolean wasCopied(Path original) {
        return copied.containsKey(original);
    }

    /** Whether it lies where the build tool writes, so that what the project has there is left from another build. */
    boolean isOutput(Path original) {
        return ProjectFinder.upwards(original)
                .takeWhile(folder -> !folder.equals(originalTop))
                .anyMatch(tool::isOutput);
    }

    /** Whether the user has saved this file since it was copied. */
    boolean isOutdated(Path original) throws IOException {
        return Files.isRegularFile(original, LinkOption.NOFOLLOW_LINKS)
                && wasCopied(original)
                && !Files.getLastModifiedTime(original).equals(copied.get(original));
    }

    /** Leaves only what the build has added. */
    void deleteCopiedFiles() {
        List<Path> originals = new ArrayList<>(copied.keySet());
        Collections.reverse(originals);
        // A folder that the build has added to is not empty, and so stays.
        originals.forEach(original -> of(original).toFile().delete());
    }

    private void add(Path part) throws IOException {
        Files.createDirectories(of(part).resolveSibling(""));
        Files.walkFileTree(part, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) throws IOException {
                if (!folder.equals(part) && (wasCopied(folder) || isLeftOut(folder, tool))) {
                    return FileVisitResult.SKIP_SUBTREE;
                }
                Files.createDirectories(of(folder));
                copied.put(folder, attributes.lastModifiedTime());
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                if (attributes.isRegularFile()
                        && Files.isReadable(file)
                        && !file.endsWith(".git")
                        && !wasCopied(file)) {
                    addFile(file, attributes);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException loopOrLocked) {
                return FileVisitResult.CONTINUE;
            }
        });
    }

    private void addFile(Path file, BasicFileAttributes attributes) throws IOException {
        if (copied.size() > MAX_FILES) {
            throw new IOException("it has over " + MAX_FILES + " files, which is more than Litmus takes.");
        }
        try {
            if (attributes.size() > LARGE && !WindowsPrograms.IS_WINDOWS) {
                Files.createSymbolicLink(of(file), file);
            } else {
                Files.copy(file, of(file)).toFile().setWritable(true);
            }
            copied.put(file, attributes.lastModifiedTime());
        } catch (NoSuchFileException deletedMeanwhile) {
            // Such as an editor's temporary file.
        }
    }
}
