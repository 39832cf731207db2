package litmus.internal.isolation;

import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Tells which of the data's folders were moved away or deleted. One that was swapped for a forgery and put back looks just like
 * one in which a file was made, so Linux is asked to report each move.
 */
final class FolderMoves {
    private static final Path WORKING_FOLDER = Path.of("").toAbsolutePath();
    private static final int PATIENCE_SECONDS = 10;

    private final Set<Path> folders;
    private @Nullable WatchService watcher;

    FolderMoves(Set<Path> folders) {
        this.folders = folders;
    }

    /** Those that may have moved since the last call, which is all of them if that cannot be told. */
    Set<Path> take() {
        if (folders.isEmpty() || !OpenFiles.ARE_KNOWN) {
            return Set.of();
        }
        try {
            watcher = watcher == null ? FileSystems.getDefault().newWatchService() : watcher;
            for (Path folder : folders) {
                WORKING_FOLDER.resolve(folder).resolveSibling("").register(watcher, ENTRY_DELETE);
            }
            return reportedBy(watcher);
        } catch (IOException cannotWatch) {
            return folders;
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            return folders;
        }
    }

    /** Reports come in order, so all earlier ones are in once that of a marker has come. */
    private Set<Path> reportedBy(WatchService service) throws IOException, InterruptedException {
        Path marker = Path.of(".litmus" + ThreadLocalRandom.current().nextLong());
        Files.delete(Files.createDirectory(marker));
        Set<Path> moved = new HashSet<>();
        WatchKey key = service.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
        while (key != null) {
            Path parent = WORKING_FOLDER.relativize((Path) key.watchable());
            for (WatchEvent<?> event : key.pollEvents()) {
                if (event.context() instanceof Path name) {
                    moved.add(parent.resolve(name));
                } else {
                    // Reports were lost, and the marker's may be among them.
                    moved.addAll(folders);
                    moved.add(marker);
                }
            }
            key.reset();
            key = service.poll(moved.contains(marker) ? 0 : PATIENCE_SECONDS, TimeUnit.SECONDS);
        }
        return moved.contains(marker) ? moved : folders;
    }
}
