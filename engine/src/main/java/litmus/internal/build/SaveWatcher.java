package litmus.internal.build;

import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Tells, from a thread of its own, when files have been saved. The system's notices wake it at once, and it looks by
 * itself too, since network drives, containers and macOS give those late or never.
 */
public final class SaveWatcher implements AutoCloseable {
    private static final long MIN_PAUSE_MILLIS = 250;
    /** Looking takes at most one part in this many of the time. */
    private static final int TIME_SHARE = 100;
    /** An editor saves in several steps, which follow each other more closely than this. */
    private static final long QUIET_MILLIS = 10;
    /** A file that is gone or empty is most likely halfway through being saved. */
    private static final long PATIENT_MILLIS = 150;

    private final FileScanner files;
    private final Runnable onSave;
    private final WatchService notices;
    private final Map<Path, WatchKey> folders = new HashMap<>();

    /** {@code onSave} may take its time, and is called again if more is saved meanwhile. */
    public SaveWatcher(FileScanner files, Runnable onSave) throws IOException {
        this.files = files;
        this.onSave = onSave;
        this.notices = FileSystems.getDefault().newWatchService();
        Thread thread = new Thread(this::watch, "litmus-saves");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        notices.close();
    }

    private void watch() {
        try {
            for (Map<Path, FileScanner.Stamp> told = Map.of(); ; ) {
                long start = System.nanoTime();
                Map<Path, FileScanner.Stamp> now = files.scan(this::register);
                long pause = TimeUnit.NANOSECONDS.toMillis(TIME_SHARE * (System.nanoTime() - start));
                if (now.equals(files.known()) || now.equals(told)) {
                    if (awaitNotice(Math.max(MIN_PAUSE_MILLIS, pause))) {
                        Thread.sleep(QUIET_MILLIS);
                    }
                } else if (!looksUnfinished(now) || isStill(now)) {
                    told = now;
                    onSave.run();
                }
            }
        } catch (ClosedWatchServiceException | InterruptedException closed) {
            // The session has ended.
        }
    }

    private boolean looksUnfinished(Map<Path, FileScanner.Stamp> now) {
        return files.known().entrySet().stream().anyMatch(was -> {
            FileScanner.Stamp stamp = now.get(was.getKey());
            return stamp == null || (stamp.size() == 0 && was.getValue().size() > 0);
        });
    }

    private boolean isStill(Map<Path, FileScanner.Stamp> seen) throws InterruptedException {
        awaitNotice(0);
        awaitNotice(PATIENT_MILLIS);
        return files.scan(this::register).equals(seen);
    }

    private boolean awaitNotice(long millis) throws InterruptedException {
        WatchKey first = notices.poll(millis, TimeUnit.MILLISECONDS);
        for (WatchKey key = first; key != null; key = notices.poll()) {
            key.pollEvents();
            key.reset();
        }
        return first != null;
    }

    private void register(Path folder) {
        try {
            WatchKey key = folders.get(folder);
            if (key == null || !key.isValid()) {
                folders.put(
                        folder,
                        folder.register(
                                notices,
                                StandardWatchEventKinds.ENTRY_CREATE,
                                StandardWatchEventKinds.ENTRY_MODIFY,
                                StandardWatchEventKinds.ENTRY_DELETE));
            }
        } catch (IOException absentOrTooMany) {
            // The next look finds the change.
        }
    }
}
