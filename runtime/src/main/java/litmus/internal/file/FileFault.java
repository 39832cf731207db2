package litmus.internal.file;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Explains file system exceptions, because the message of the commonest ones is only a path. */
public final class FileFault {
    private FileFault() {}

    /** The reason, worded to follow the file's name and a colon. */
    public static String explain(IOException fault) {
        if (fault instanceof NoSuchFileException) {
            return "no such file or folder.";
        }
        if (fault instanceof AccessDeniedException) {
            return "permission denied.";
        }
        if (fault instanceof FileAlreadyExistsException inTheWay) {
            return inTheWay.getFile() + " is a file, not a folder.";
        }
        String reason = fault instanceof FileSystemException system ? system.getReason() : fault.getMessage();
        return Objects.requireNonNullElse(reason, fault.getClass().getSimpleName());
    }
}
