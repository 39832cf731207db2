package litmus.internal.file;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.stream.Stream;

/** Lists and deletes folders. */
public final class Folders {
    private Folders() {}

    public static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.toList();
        }
    }

    /** Deletes a file, or a folder with all it holds, and follows no link. It need not exist. */
    public static void delete(Path path) throws IOException {
        if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        BasicFileAttributes attributes =
                Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        // A junction on Windows is both a directory and "other".
        if (attributes.isDirectory() && !attributes.isOther()) {
            unlock(path);
            for (Path entry : children(path)) {
                delete(entry);
            }
        }
        Files.deleteIfExists(path);
    }

    /**
     * Makes a folder deletable, since tests of permission errors leave locked ones behind. Files keep their
     * permissions, because a file may be a hard link to one elsewhere.
     */
    public static void unlock(Path directory) {
        File file = directory.toFile();
        if (!file.canRead() || !file.canWrite() || !file.canExecute()) {
            file.setReadable(true);
            file.setWritable(true);
            file.setExecutable(true);
        }
    }
}
