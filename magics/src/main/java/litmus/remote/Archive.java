package litmus.remote;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** The worker's class-data archive, which lies beside the host's. The JVM passes over one that does not fit. */
public final class WorkerArchive {
    private final Path file;
    /** Holds the archive's length, as one that was cut short would crash the JVM. */
    private final Path size;

    /** Takes the launcher's name for the host's archive, without an extension. */
    public WorkerArchive(String stem) {
        file = Path.of(stem + ".worker").toAbsolutePath();
        size = Path.of(stem + ".worker-size");
    }

    /** The class path that an archive must be made with. */
    public static String classPath() {
        return WorkerProcess.classPath();
    }

    /** Moves a finished archive into place. */
    public void keep(Path made) throws IOException {
        Files.writeString(size, Long.toString(Files.size(made)));
        Files.move(made, file, StandardCopyOption.ATOMIC_MOVE);
    }

    /** What starts a worker on the archive, if there is a whole one. */
    static List<String> jvmOptions() {
        String stem = System.getProperty("litmus.archive");
        WorkerArchive archive = stem == null ? null : new WorkerArchive(stem);
        return archive != null && archive.isWhole()
                ? List.of("-XX:SharedArchiveFile=" + archive.file, "-XX:+VerifySharedSpaces", "-Xlog:disable")
                : List.of();
    }

    private boolean isWhole() {
        try {
            return Files.readString(size).equals(Long.toString(Files.size(file)));
        } catch (IOException missing) {
            return false;
        }
    }
}
