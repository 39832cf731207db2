package litmus.internal.replay;

import static java.util.stream.Collectors.toSet;

import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import litmus.internal.session.Cell;

/**
 * Which step last changed each file that the notebook names. A file is not part of the fresh copy, so a step that finds
 * it as a later step, or its own earlier run, has left it would not see what it sees in a fresh run.
 */
final class FileHistory {
    private final File directory;
    private final Map<File, Changes> files = new HashMap<>();

    /** A file that is not as the steps above some position left it, and the cells of those steps by their positions. */
    record Overwritten(String name, Map<Long, Cell> makers) {}

    private record Writer(Cell cell, boolean isTest, boolean changedIt) {}

    private static final class Changes {
        final NavigableMap<Long, Writer> writers = new TreeMap<>();
        List<Long> sizeAndDate = List.of();
        long lastChangedAt;
    }

    FileHistory(Path directory) {
        this.directory = directory.toAbsolutePath().toFile();
    }

    /** Takes note of a step or a magic that has just run, and may have written any of these files. Gives those that it has. */
    Set<String> written(Set<String> names, long position, Cell cell, boolean isTest) {
        Set<String> changed = new HashSet<>();
        for (String name : names) {
            File file = resolve(name);
            Changes changes = files.computeIfAbsent(file, key -> new Changes());
            List<Long> now = sizeAndDateOf(file);
            boolean changedIt = !now.equals(changes.sizeAndDate);
            changes.sizeAndDate = now;
            if (changedIt) {
                changed.add(name);
            }
            changes.writers.put(position, new Writer(cell, isTest, changedIt));
            // Set-up that has run again has left the file as it wants it, even if it had nothing to do.
            if (changedIt || (!isTest && position < changes.lastChangedAt)) {
                changes.lastChangedAt = position;
            }
        }
        return changed;
    }

    /** The known files that are no longer as a step left them. */
    Set<String> changedUnnoticed() {
        return files.entrySet().stream()
                .filter(each -> !sizeAndDateOf(each.getKey()).equals(each.getValue().sizeAndDate))
                .map(each -> each.getKey().getPath())
                .collect(toSet());
    }

    /** Whether the two have a file in common. */
    boolean overlap(Set<String> names, Set<String> otherNames) {
        Set<File> resolved = names.stream().map(this::resolve).collect(toSet());
        return otherNames.stream().map(this::resolve).anyMatch(resolved::contains);
    }

    void follow(Relocation relocation) {
        for (Changes changes : files.values()) {
            relocation.moveKeys(changes.writers);
            changes.lastChangedAt = relocation.of(changes.lastChangedAt);
        }
    }

    /** Forgets the writers in the cell that starts here. */
    void clearCell(long start) {
        files.values()
                .forEach(changes ->
                        changes.writers.subMap(start, Outline.endOfCell(start)).clear());
    }

    /** A file that no plain code or magic above the step makes is one that a fresh run would find as it is, too. */
    Optional<Overwritten> overwrittenFor(StepNode node) {
        for (String name : node.knownFiles().stream().sorted().toList()) {
            Changes changes = files.get(resolve(name));
            if (changes == null) {
                continue;
            }
            NavigableMap<Long, Writer> above = changes.writers.headMap(node.place, false);
            boolean isOverwritten = changes.lastChangedAt >= node.place
                    || above.tailMap(changes.lastChangedAt, false).values().stream()
                            .anyMatch(writer -> !writer.isTest() && writer.changedIt());
            if (isOverwritten && !above.values().stream().allMatch(Writer::isTest)) {
                Map<Long, Cell> makers = new HashMap<>();
                above.forEach((position, writer) -> makers.put(Outline.startOfCell(position), writer.cell()));
                return Optional.of(new Overwritten(new File(name).getName(), makers));
            }
        }
        return Optional.empty();
    }

    /** By {@code File}, as a literal need not be a path that the platform accepts. */
    private File resolve(String name) {
        File file = new File(name.replaceFirst("^\\./", ""));
        return file.isAbsolute() ? file : new File(directory, file.getPath());
    }

    private static List<Long> sizeAndDateOf(File file) {
        return List.of(file.length(), file.lastModified());
    }
}
