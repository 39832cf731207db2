package litmus.internal.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import litmus.internal.file.TemporaryPath;
import litmus.internal.remote.ServerLost;
import litmus.internal.remote.ServerProcess;

/**
 * A session server in a sandbox in which no student's code runs. It serves one session after another, and so its javac stays
 * warm. Each session's worker has a sandbox of its own, and shares with it only a folder that no other worker sees.
 */
final class WarmCompiler {
    /** Each needs its folder mounted from the start, so that the server cannot put a link in that folder's place. */
    private static final int SESSIONS = 50;

    private final TemporaryPath folders;
    private final List<Bubblewrap.Mount> mounts = new ArrayList<>();
    private final SandboxProcess process;
    private final ServerProcess server;
    private int used;

    WarmCompiler(SandboxSettings settings, Duration startLimit) throws IOException {
        folders = TemporaryPath.folder();
        for (int number = 0; number < SESSIONS; number++) {
            Path folder = Files.createDirectory(folders.path().resolve(Integer.toString(number)));
            mounts.add(new Bubblewrap.Mount(folder, Path.of("/worker/" + number), true));
        }
        process = new SandboxProcess(settings, startLimit, mounts);
        try {
            server = ServerProcess.start(process);
        } catch (ServerLost failed) {
            folders.close();
            throw Sandbox.cannotStart(process.endAndReadOutput());
        }
        process.closeOutput();
    }

    ServerProcess server() {
        return server;
    }

    ResourceWatchdog watchdog() {
        return process.watchdog();
    }

    /** Closes the last session, and gives the folder for the next one's worker. */
    Bubblewrap.Mount renew() {
        Bubblewrap.Mount mount = mounts.get(used++);
        server.renew(mount.place());
        return new Bubblewrap.Mount(mount.folder(), mount.place(), false);
    }

    boolean isUsedUp() {
        return used == SESSIONS;
    }

    void end() throws IOException {
        try {
            process.end();
        } finally {
            server.close();
            folders.close();
        }
    }
}
