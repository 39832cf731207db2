package litmus.install;

import java.nio.file.Files;
import java.io.IOException;
import java.nio.file.LinkOption;
import java.util.List;
import java.nio.file.Path;
import java.util.stream.Stream;
/** Clears away folders that Litmus made for itself. */
public final class Folders {
    private Folders() {}

    /** Deletes a file, or a folder with all it holds, and follows no link. It need not exist. */
    public static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (Path child : children(path)) {
                delete(child);
            }
        }
        Files.deleteIfExists(path);
    }

    static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.toList();
        }
    }
}
