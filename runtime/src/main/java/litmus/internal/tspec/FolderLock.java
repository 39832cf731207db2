package litmus.internal.tspec;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * A lock on a folder's {@code .side_effects}, shared by this user's threads and processes. It locks one byte, chosen by
 * the folder's path, of an empty file in the temporary folder. So nothing is written beside the user's files, and the
 * system frees the lock if its holder dies.
 */
final class FolderLock {
    private static final long POLL_MILLIS = 20;

    /** Shared, because closing any channel to a file frees all of a process's locks on it. */
    private static @Nullable FileChannel locks;

    private final FileLock lock;

    private FolderLock(FileLock lock) {
        this.lock = lock;
    }

    /** Waits for the lock, and calls {@code waiting} once if it is not free. */
    static FolderLock take(Path folder, Runnable waiting) throws IOException, InterruptedException {
        long position = position(folder.toRealPath());
        FileLock lock = tryLock(position);
        if (lock == null) {
            waiting.run();
        }
        while (lock == null) {
            Thread.sleep(POLL_MILLIS);
            lock = tryLock(position);
        }
        return new FolderLock(lock);
    }

    void end() {
        try {
            lock.release();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A 62-bit hash. Two folders that shared one would only take turns needlessly. */
    private static long position(Path folder) {
        return folder.toString().chars().asLongStream().reduce(0, (hash, c) -> (hash ^ c) * 0x9E3779B97F4A7C15L) >>> 2;
    }

    private static synchronized @Nullable FileLock tryLock(long position) throws IOException {
        if (locks == null) {
            String user =
                    Integer.toHexString(System.getProperty("user.name", "").hashCode());
            locks = FileChannel.open(
                    Path.of(System.getProperty("java.io.tmpdir"), "litmus-" + user + ".lock"),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.WRITE,
                    LinkOption.NOFOLLOW_LINKS);
        }
        try {
            return locks.tryLock(position, 1, false);
        } catch (OverlappingFileLockException heldInThisProcess) {
            return null;
        }
    }
}
