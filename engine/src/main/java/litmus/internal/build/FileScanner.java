package litmus.internal.build;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.internal.compile.StateUse;
import litmus.internal.file.Folders;
import org.jspecify.annotations.Nullable;

/** Finds out which of some files have been written, made or deleted. Any thread may ask. */
public final class FileScanner {
    private static final int MAX_FILES = 200_000;
    /** The coarsest clock that a file system has. A file as young as this may be written again with the same date. */
    private static final Duration TICK = Duration.ofSeconds(2);

    private volatile Scope scope = new Scope(List.of(), file -> false, Set.of());
    private volatile Map<Path, Stamp> known = Map.of();
    private Set<Path> young = Set.of();

    private record Scope(List<Path> roots, Predicate<Path> isWanted, Set<Path> others) {}

    /** The key changes when an editor saves by renaming another file. */
    public record Stamp(long size, FileTime date, @Nullable Object key) {}

    /** Empty if it is not a file that can be read, as when an editor has just moved it away. */
    static Optional<byte[]> read(Path file) {
        try {
            return Optional.of(Files.readAllBytes(file));
        } catch (IOException gone) {
            return Optional.empty();
        }
    }

    /** The path from a folder to a file within it, written with {@code /}. */
    static Optional<String> pathWithin(Path folder, Path file) {
        return file.startsWith(folder) && !file.equals(folder)
                ? Optional.of(folder.relativize(file).toString().replace(File.separatorChar, '/'))
                : Optional.empty();
    }

    /**
     * From now on it looks at the files, at or below these roots, that are wanted.
     *
     * @param others single files, and folders of which only the list of children counts
     */
    void lookAt(Collection<Path> roots, Predicate<Path> isWanted, Set<Path> others) {
        scope = new Scope(roots.stream().distinct().toList(), isWanted, others);
    }

    /** The files as they were when their changes were last taken. */
    public Map<Path, Stamp> known() {
        return known;
    }

    /** The files as they are now. {@code folders} is told of each folder in which a change would count. */
    public Map<Path, Stamp> scan(Consumer<Path> folders) {
        Scope now = scope;
        Map<Path, Stamp> before = known;
        Map<Path, Stamp> found = new HashMap<>();
        for (Path other : now.others()) {
            Optional.ofNullable(other.getParent()).ifPresent(folders);
            stampOf(other).ifPresent(stamp -> found.put(other, stamp));
        }
        for (Path root : now.roots()) {
            if (!Files.isDirectory(root)) {
                Optional.ofNullable(root.getParent()).ifPresent(folders);
            }
            try {
                Files.walkFileTree(
                        root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                            @Override
                            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                                if (!folder.equals(root)
                                        && folder.getFileName()
                                                .toString()
                                                .matches("\\.(git|hg|svn|ipynb_checkpoints)")) {
                                    return FileVisitResult.SKIP_SUBTREE;
                                }
                                folders.accept(folder);
                                return FileVisitResult.CONTINUE;
                            }

                            @Override
                            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                                if (attributes.isRegularFile()
                                        && (before.containsKey(file)
                                                || now.isWanted().test(file))) {
                                    found.put(file, stampOf(attributes));
                                }
                                return found.size() > MAX_FILES ? FileVisitResult.TERMINATE : FileVisitResult.CONTINUE;
                            }

                            @Override
                            public FileVisitResult visitFileFailed(Path file, IOException gone) {
                                return FileVisitResult.CONTINUE;
                            }

                            @Override
                            public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException gone) {
                                return FileVisitResult.CONTINUE;
                            }
                        });
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return found;
    }

    static Optional<Stamp> stampOf(Path path) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            return Optional.of(
                    attributes.isDirectory()
                            ? new Stamp(1, FileTime.fromMillis(0), Set.copyOf(Folders.children(path)))
                            : stampOf(attributes));
        } catch (IOException absent) {
            return Optional.empty();
        }
    }

    private static Stamp stampOf(BasicFileAttributes file) {
        return new Stamp(file.size(), file.lastModifiedTime(), file.fileKey());
    }

    /** The files that may differ from what they were at the last call. For the session's thread alone. */
    Touched takeTouched() throws IOException {
        FileTime old = FileTime.from(Instant.now().minus(TICK));
        Map<Path, Stamp> now = scan(folder -> {});
        if (now.size() > MAX_FILES) {
            throw new IOException("it has more than " + MAX_FILES + " sources and resources.");
        }
        Set<Path> surely = Stream.concat(known.keySet().stream(), now.keySet().stream())
                .filter(file -> !Objects.equals(known.get(file), now.get(file)))
                .collect(Collectors.toSet());
        Touched touched = new Touched(surely, StateUse.union(surely, young));
        young = now.keySet().stream()
                .filter(file -> requireNonNull(now.get(file)).date().compareTo(old) > 0)
                .collect(Collectors.toSet());
        known = now;
        return touched;
    }

    /**
     * Files that may have changed.
     *
     * @param surely the files with another size or date
     * @param possibly those, and the ones that were too young to tell
     */
    record Touched(Set<Path> surely, Set<Path> possibly) {}
}
