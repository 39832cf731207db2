package litmus.tspec;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.stream.Stream;

/** The folder that commands write to. */
public final class SideEffects {
    public static final String NAME = ".side_effects";

    private SideEffects() {}

    /** Deletes it and makes it anew. A link is removed and never followed, even if it is the folder itself. */
    static void empty(Path folder) throws IOException {
        Path sideEffects = folder.resolve(NAME);
        if (Files.exists(sideEffects, LinkOption.NOFOLLOW_LINKS)) {
            delete(sideEffects);
        }
        Files.createDirectory(sideEffects);
    }

    static void keep(Path folder) throws IOException {
        if (!Files.exists(folder.resolve(NAME), LinkOption.NOFOLLOW_LINKS)) {
            Files.createDirectory(folder.resolve(NAME));
        }
    }

    private static void delete(Path path) throws IOException {
        BasicFileAttributes attributes =
                Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        // A junction on Windows is both a directory and "other".
        if (attributes.isDirectory() && !attributes.isOther()) {
            unlock(path);
            List<Path> entries;
            try (Stream<Path> listing = Files.list(path)) {
                entries = listing.toList();
            }
            for (Path entry : entries) {
                delete(entry);
            }
        }
        Files.deleteIfExists(path);
    }

    /** Tests of permission errors leave such folders. Files are left as they are: one may be a hard link. */
    private static void unlock(Path directory) {
        File file = directory.toFile();
        if (!file.canRead() || !file.canWrite() || !file.canExecute()) {
            file.setReadable(true);
            file.setWritable(true);
            file.setExecutable(true);
        }
    }
}
