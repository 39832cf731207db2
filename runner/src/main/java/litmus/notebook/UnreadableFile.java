package litmus.notebook;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;

/** A file that cannot be used. The message is for the user: the file's name, the place in it, and the cause. */
public final class UnreadableFile extends IOException {
    private static final long serialVersionUID = 1L;

    public UnreadableFile(Path file, String cause) {
        super(file + ": " + cause);
    }

    public UnreadableFile(Path file, long line, String cause) {
        super(file + ", line " + line + ": " + cause);
    }

    /** Puts into words what the file system reported. */
    public static String explain(IOException fault) {
        if (fault instanceof NoSuchFileException) {
            return "no such file or folder.";
        }
        if (fault instanceof AccessDeniedException) {
            return "permission denied.";
        }
        String reason = fault instanceof FileSystemException system ? system.getReason() : fault.getMessage();
        return Objects.requireNonNullElse(reason, fault.getClass().getSimpleName());
    }
}
