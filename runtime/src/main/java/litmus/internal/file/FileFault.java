package litmus.internal.file;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Puts into words what the file system reported, as its commonest exceptions give only a path. */
public final class FileFault {
    private FileFault() {}

    /** To follow the file's name and a colon. */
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
