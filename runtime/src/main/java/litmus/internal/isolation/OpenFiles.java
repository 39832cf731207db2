package litmus.internal.isolation;

import java.io.FileDescriptor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.stream.IntStream;

/**
 * Asks Linux what a descriptor leads to. A path could be a link, or be moved between a check and its use, but an open
 * file stays what it is.
 */
public final class OpenFiles {
    /** Elsewhere there is no sandbox either, and so no file to keep from the student. */
    public static final boolean ARE_KNOWN = System.getProperty("os.name").equals("Linux");

    private final Field number;

    /** {@code key} is the same for all names of one file. */
    record Opened(String path, Object key, boolean isForWriting) {}

    OpenFiles() {
        try {
            number = FileDescriptor.class.getDeclaredField("fd");
            number.setAccessible(true);
        } catch (NoSuchFieldException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** Takes a {@link FileDescriptor} or its number. */
    Opened describe(Object descriptor) {
        try {
            Path link =
                    Path.of("/proc/self/fd/" + (descriptor instanceof Integer ? descriptor : number.get(descriptor)));
            return new Opened(
                    Files.readSymbolicLink(link).toString(),
                    Files.readAttributes(link, BasicFileAttributes.class).fileKey(),
                    Files.getPosixFilePermissions(link, LinkOption.NOFOLLOW_LINKS)
                            .contains(PosixFilePermission.OWNER_WRITE));
        } catch (IOException e) {
            invalidate(descriptor);
            throw new UncheckedIOException(e);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    boolean isStandardStream(Opened file) {
        return IntStream.range(0, 3)
                .mapToObj(this::describe)
                .anyMatch(stream -> stream.key().equals(file.key()));
    }

    /** A finalizer could bring back a stream whose constructor failed. */
    void invalidate(Object descriptor) {
        try {
            if (descriptor instanceof FileDescriptor) {
                number.set(descriptor, -1);
            }
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
