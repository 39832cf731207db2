package litmus.internal.reporter;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The working tree of the repository that holds a file. */
public record Checkout(Path root) {
    /** The nearest one above the file. Outside any, it is the current folder. */
    public static Checkout around(Path file) throws IOException {
        // A runner without Git unpacks the repository there, and leaves no .git.
        File workspace = new File(System.getenv().getOrDefault("GITHUB_WORKSPACE", ""));
        for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
            boolean isWorkspace =
                    workspace.isAbsolute() && workspace.exists() && Files.isSameFile(folder, workspace.toPath());
            if (isWorkspace || isRoot(folder)) {
                return new Checkout(folder);
            }
        }
        return new Checkout(Path.of("").toAbsolutePath());
    }

    /** From the root, with forward slashes. */
    String pathOf(Path file) {
        return (file.startsWith(root) ? root.relativize(file) : file).toString().replace(File.separatorChar, '/');
    }

    /** A loaded file, of which a result has only the name: the one beside the notebook, or else the only one here. */
    public Optional<Path> findLoaded(String name, Path notebook) throws IOException {
        File beside = new File(notebook.toFile().getParentFile(), name);
        if (beside.isFile()) {
            return Optional.of(beside.toPath());
        }
        List<Path> found = new ArrayList<>();
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                boolean isHidden =
                        !folder.equals(root) && folder.toFile().getName().startsWith(".");
                return isHidden ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (file.toFile().getName().equals(name)) {
                    found.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
                return FileVisitResult.CONTINUE;
            }
        });
        return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
    }

    /** In a linked working tree .git is a file. So it is in a submodule, whose paths start at the outer repository. */
    private static boolean isRoot(Path folder) throws IOException {
        Path git = folder.resolve(".git");
        return Files.isDirectory(git)
                || (Files.isRegularFile(git) && !Files.readString(git).contains("/modules/"));
    }
}
