package litmus.internal.notebook;

import java.io.IOException;
import java.nio.file.Path;

/** A file that cannot be used. The message is for the user: the file's name, the place in it, and the cause. */
public final class UnreadableFile extends IOException {
    private static final long serialVersionUID = 1L;

    public UnreadableFile(Path file, String cause) {
        super(file + ": " + cause);
    }

    public UnreadableFile(Path file, long line, String cause) {
        super(file + ", line " + line + ": " + cause);
    }
}
