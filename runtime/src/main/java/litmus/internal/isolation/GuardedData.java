package litmus.internal.isolation;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import litmus.internal.file.Folders;
import org.jspecify.annotations.Nullable;

/**
 * The master's data in the working folder. It notices any change, and puts the data back. Its lock also holds up the
 * guard, so that no thread can use a file between its making and its being known here.
 */
public final class GuardedData {
    /** No program can set the time of the last change, so a file that was changed and put back still differs. */
    private static final String STAMP =
            FileSystems.getDefault().supportedFileAttributeViews().contains("unix")
                    ? "unix:ino,ctime,size"
                    : "size,lastModifiedTime";

    /** Longer than a tick of the clock that stamps files. */
    private static final Duration TICK = Duration.ofMillis(12);

    private final Permits permits;
    private final boolean hasHidden;
    private final SortedMap<Path, Content> files = new TreeMap<>();
    /** The data's own folders, from which a test's new files are cleared after it. */
    private final Set<Path> folders = new TreeSet<>();
    /** Those, and the folders that lead to the data. */
    private final Set<Path> allFolders = new TreeSet<>();

    private final FolderMoves moves = new FolderMoves(allFolders);
    private final Set<Path> hidden = new HashSet<>();
    /** The hidden files that are gone for now, because a program is running. */
    private final Set<Path> withheld = ConcurrentHashMap.newKeySet();

    private final Set<Path> changedBeforeWithheld = new HashSet<>();
    private final Map<Object, Path> placesByKey = new HashMap<>();
    private Map<Path, Object> stamps = new HashMap<>();
    private boolean isGuarded;
    private @Nullable Path beingWritten;

    private interface Content {
        InputStream open() throws IOException;
    }

    public GuardedData(Permits permits, boolean hasHidden) {
        this.permits = permits;
        this.hasHidden = hasHidden;
    }

    /** Copies each file or folder to its place. The student's cells may do what they like with the copies. */
    public synchronized void copy(Map<String, String> sourcesByPlace) throws IOException {
        for (Map.Entry<String, String> item : sourcesByPlace.entrySet()) {
            list(Path.of(item.getValue()), Path.of(item.getKey()));
        }
        restore(Set.of());
    }

    /** Starts afresh for the tests, and adds the hidden files. */
    public synchronized void guard(Map<String, byte[]> hiddenByPlace) throws IOException {
        hiddenByPlace.forEach((place, bytes) -> {
            add(Path.of(place), () -> new ByteArrayInputStream(bytes));
            hidden.add(Path.of(place));
        });
        isGuarded = true;
        undo(currentStamps().keySet());
    }

    /**
     * Puts back what has changed since the last call.
     *
     * @param wasSetUp whether only the master's set-up has run meanwhile, whose changes stay
     * @return the files that were changed, and the folders that were moved, without a permit
     */
    public synchronized List<String> settle(boolean wasSetUp) throws IOException {
        Set<Path> moved = moves.take();
        Map<Path, Object> now = currentStamps();
        Set<Path> changed = new TreeSet<>(now.keySet());
        changed.addAll(stamps.keySet());
        changed.removeIf(place -> now.containsKey(place) && now.get(place).equals(stamps.get(place)));
        changed.addAll(changedBeforeWithheld);
        changedBeforeWithheld.clear();
        if (changed.isEmpty()) {
            return List.of();
        }
        List<Path> forbidden = changed.stream()
                .filter(place -> files.containsKey(place) || (allFolders.contains(place) && moved.contains(place)))
                .filter(place -> !permits.ask(permitToChange(place)))
                .toList();
        undo(wasSetUp ? forbidden : changed);
        return forbidden.stream().map(Path::toString).toList();
    }

    /** Leaves only these of the hidden files. {@code makeSafe} runs before any comes back. */
    synchronized void showOnly(Predicate<Path> isShown, Runnable makeSafe) throws IOException {
        List<Path> returning = new ArrayList<>();
        for (Path place : hidden) {
            if (!isShown.test(place)) {
                withhold(place);
            } else if (withheld.contains(place)) {
                returning.add(place);
            }
        }
        if (!returning.isEmpty()) {
            makeSafe.run();
            returning.forEach(withheld::remove);
            restore(returning);
            for (Path place : returning) {
                stamps.put(place, stampOf(place));
            }
            LockSupport.parkNanos(TICK.toNanos());
        }
    }

    /** Whether a {@code File} or a {@code Path} names a hidden file that is gone for now, or a folder of the data with one. */
    boolean isWithheld(Object file) {
        // A subclass of File could be the student's, and this class itself looks at the files while it holds the lock.
        if (withheld.isEmpty() || file.getClass().getClassLoader() != null || Thread.holdsLock(this)) {
            return false;
        }
        try {
            Path place = Path.of("")
                    .toAbsolutePath()
                    .relativize(Path.of(file.toString()).toAbsolutePath().normalize());
            return withheld.stream().anyMatch(gone -> gone.startsWith(place));
        } catch (InvalidPathException noSuchFile) {
            return false;
        }
    }

    boolean hasHidden() {
        return hasHidden;
    }

    /** The permit that a student needs for a file which has just been opened, if any. */
    synchronized Optional<String> permitToUse(OpenFiles.Opened file) {
        if (beingWritten != null) {
            if (file.isForWriting()) {
                placesByKey.put(file.key(), beingWritten);
            }
            return Optional.empty();
        }
        Path place = isGuarded ? placesByKey.get(file.key()) : null;
        if (place != null && file.isForWriting()) {
            return Optional.of(permitToChange(place));
        }
        return Optional.ofNullable(place).filter(hidden::contains).map(GuardedData::permitToRead);
    }

    /** Whether the path leads to a file of the data that nobody may change. */
    synchronized boolean isReadOnly(String path) {
        try {
            Path place = placesByKey.get(Files.readAttributes(Path.of(path), BasicFileAttributes.class)
                    .fileKey());
            return isGuarded && place != null && !permits.couldHave(permitToChange(place));
        } catch (IOException | InvalidPathException noSuchFile) {
            return false;
        }
    }

    /** Throws if the file has been moved, so that no program starts while it lies elsewhere. */
    private void withhold(Path place) throws IOException {
        if (withheld.add(place)) {
            changedBeforeWithheld.add(place);
            boolean isIntact = stampOf(place).equals(stamps.get(place));
            Files.delete(place);
            if (isIntact) {
                changedBeforeWithheld.remove(place);
            }
            // The system may give its key to the next new file.
            placesByKey.values().removeIf(place::equals);
        }
    }

    static String permitToRead(Path place) {
        return "read " + place;
    }

    private static String permitToChange(Path place) {
        return "change " + place;
    }

    private void list(Path source, Path place) throws IOException {
        if (Files.isDirectory(source)) {
            folders.add(place);
            addFolder(place);
            for (Path child : Folders.children(source)) {
                list(child, place.resolve(child.getFileName()));
            }
        } else {
            add(place, () -> Files.newInputStream(source));
        }
    }

    private void add(Path place, Content content) {
        files.put(place, content);
        addFolder(place.getParent());
    }

    private void addFolder(@Nullable Path folder) {
        if (folder != null && allFolders.add(folder)) {
            addFolder(folder.getParent());
        }
    }

    private void undo(Collection<Path> places) throws IOException {
        restore(places);
        // What restoring has moved is nobody's fault.
        moves.take();
        stamps = currentStamps();
        if (!stamps.isEmpty()) {
            LockSupport.parkNanos(TICK.toNanos());
        }
    }

    private void restore(Collection<Path> changed) throws IOException {
        for (Path folder : allFolders) {
            if (!Files.isDirectory(folder, NOFOLLOW_LINKS)) {
                Folders.delete(folder);
                Files.createDirectory(folder);
            }
            Folders.unlock(folder);
        }
        for (Path place : changed) {
            if (!allFolders.contains(place)) {
                Folders.delete(place);
            }
        }
        for (Map.Entry<Path, Content> file : files.entrySet()) {
            if (!withheld.contains(file.getKey()) && !Files.exists(file.getKey(), NOFOLLOW_LINKS)) {
                write(file.getKey(), file.getValue());
            }
        }
    }

    private void write(Path place, Content content) throws IOException {
        beingWritten = place;
        try (InputStream in = content.open()) {
            Files.copy(in, place);
        } finally {
            beingWritten = null;
        }
        if (isGuarded && OpenFiles.ARE_KNOWN && !permits.couldHave(permitToChange(place))) {
            // Another program could write through a memory map, which leaves no stamp. Now it must first make one.
            place.toFile().setReadOnly();
        }
    }

    private Map<Path, Object> currentStamps() throws IOException {
        Map<Path, Object> found = new HashMap<>();
        List<Path> places = new ArrayList<>(allFolders);
        places.addAll(files.keySet());
        for (Path folder : folders) {
            if (Files.isDirectory(folder, NOFOLLOW_LINKS) && Files.isReadable(folder)) {
                places.addAll(Folders.children(folder));
            }
        }
        for (Path place : places) {
            if (Files.exists(place, NOFOLLOW_LINKS)) {
                found.put(place, stampOf(place));
            }
        }
        return found;
    }

    private static Object stampOf(Path place) throws IOException {
        return Files.readAttributes(place, STAMP, NOFOLLOW_LINKS);
    }
}
