package litmus.internal.notebook;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import litmus.internal.file.AtomicFile;
import litmus.internal.file.FileFault;

/** Writes what a command has made. */
public final class OutputFile {
    private OutputFile() {}

    /** Writes the file atomically, and creates any missing folders. */
    public static void write(Path file, String text) throws UnreadableFile {
        try {
            Path folder = file.getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            AtomicFile.write(file, text.getBytes(UTF_8));
        } catch (IOException fault) {
            throw new UnreadableFile(file, "cannot be written: " + FileFault.explain(fault));
        }
    }
}
