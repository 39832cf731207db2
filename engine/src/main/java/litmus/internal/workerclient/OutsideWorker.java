package litmus.internal.workerclient;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import litmus.internal.process.ShellWords;
import org.jspecify.annotations.Nullable;

/**
 * A worker that somebody else starts, as the grader does in a sandbox of its own. The host writes the worker's command to a
 * script in a shared folder, and starts a stand-in that ends with the worker's exit status.
 */
public final class OutsideWorker {
    private static volatile @Nullable Path folder;

    private OutsideWorker() {}

    /** For the next session of this JVM, which must hold one at a time. The folder also gets the worker's socket. */
    public static void useFolder(Path shared) {
        folder = shared;
        System.setProperty("java.io.tmpdir", shared.toString());
    }

    /** What starts the worker. It is there once the session has opened. */
    public static List<String> command(Path shared) {
        return List.of("/bin/sh", shared.resolve("start").toString());
    }

    static boolean isInUse() {
        return folder != null;
    }

    /** What the host is to start in place of this worker, or else the worker itself. */
    static ProcessBuilder standInFor(ProcessBuilder worker) throws IOException {
        Path shared = folder;
        if (shared == null) {
            return worker;
        }
        String status = ShellWords.quote(shared.resolve("status").toString());
        String command = Stream.concat(
                        worker.environment().entrySet().stream().map(each -> each.getKey() + "=" + each.getValue()),
                        worker.command().stream())
                .map(ShellWords::quote)
                .collect(joining(" "));
        Files.writeString(shared.resolve("start"), "env " + command + "\necho $? >" + status + "\n");
        return new ProcessBuilder("/bin/sh", "-c", "mkfifo " + status + "; read status <" + status + "; exit $status");
    }
}
