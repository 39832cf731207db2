package litmus.internal.command;

import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import litmus.internal.notebook.TestFiles;
import litmus.internal.notebook.UnreadableFile;

/** Runs again whenever a file changes. It polls, which also works on network drives and in containers. */
final class FileWatcher {
    private static final long POLL_MILLIS = 300;

    /** The files to watch, which may differ from call to call. */
    interface Watched {
        List<Path> files() throws UnreadableFile;
    }

    /** One run, which reports its own outcome. */
    interface Round {
        void run() throws InterruptedException;
    }

    private final Watched watched;
    private final KeptRuns kept;

    FileWatcher(Watched watched, KeptRuns kept) {
        this.kept = kept;
        this.watched = watched;
    }

    /** Returns only by an interrupt or an exception. */
    void loop(Round round, Set<Path> tests, Terminal terminal) throws UnreadableFile, InterruptedException {
        while (true) {
            Map<Path, String> before = stamps();
            round.run();
            // What the tests write must not start another run, but a test file that was saved meanwhile must.
            Map<Path, String> known = stamps();
            known.keySet().removeIf(file -> !before.containsKey(file) && TestFiles.containsTests(file));
            before.forEach((file, stamp) -> {
                if (tests.contains(file)) {
                    known.put(file, stamp);
                }
            });
            terminal.tell("watching for changes. Ctrl-C stops.");
            Map<Path, String> now = awaitChange(known);
            kept.beginRound(Stream.concat(known.keySet().stream(), now.keySet().stream())
                    .filter(file -> !Objects.equals(known.get(file), now.get(file)))
                    .collect(toSet()));
        }
    }

    /** Waits until the files change, and then until they stop changing, as an editor saves in several steps. */
    private Map<Path, String> awaitChange(Map<Path, String> known) throws UnreadableFile, InterruptedException {
        Map<Path, String> last = known;
        while (true) {
            boolean isSaved = kept.awaitSave(POLL_MILLIS);
            Map<Path, String> now = stamps();
            if (isSaved || (now.equals(last) && !now.equals(known))) {
                return now;
            }
            last = now;
        }
    }

    private Map<Path, String> stamps() throws UnreadableFile {
        Map<Path, String> stamps = new HashMap<>();
        for (Path file : watched.files()) {
            stamps.put(file, file.toFile().lastModified() + " " + file.toFile().length());
        }
        return stamps;
    }
}
