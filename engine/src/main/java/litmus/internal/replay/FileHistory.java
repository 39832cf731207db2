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
import java.util.stream.Stream;
import litmus.internal.session.Cell;

/**
 * Which step last changed each file that the notebook names. A file is not part of the fresh copy, so a step that finds
 * it as a later step, or its own earlier run, has left it would not see what it sees in a fresh run.
 */
final class FileHistory {
    private final File directory;
    private final Map<File, FileWrites> writes = new HashMap<>();
    private final NavigableMap<Long, Set<FileWrites>> byWriter = new TreeMap<>();
    private final Map<File, List<Long>> sizesAndDates = new HashMap<>();

    /**
     * The cells above a step that write one of its files.
     *
     * @param cells by their starts
     * @param isAmiss whether the file is not as a fresh run would have left it
     */
    record Writers(NavigableMap<Long, Cell> cells, boolean isAmiss) {}

    FileHistory(Path directory) {
        this.directory = directory.toAbsolutePath().toFile();
    }

    /** Takes note of a step or a magic that has just run, and may have written any of these files. */
    void written(Set<String> names, WritingStep step) {
        written(names, step, takeChanged(names));
    }

    /** As the other, for one of several steps that have run together, and have {@code changed} those files between them. */
    void written(Set<String> names, WritingStep step, Set<File> changed) {
        for (File file : names.stream().map(this::resolve).collect(toSet())) {
            FileWrites ofFile = writes.computeIfAbsent(file, key -> new FileWrites());
            ofFile.add(step, changed.contains(file));
            byWriter.computeIfAbsent(step.position(), key -> new HashSet<>()).add(ofFile);
        }
    }

    /** Those of these files that have changed since they were last looked at, or are new to the history. */
    Set<File> takeChanged(Set<String> names) {
        Set<File> changed = new HashSet<>();
        for (String name : names) {
            File file = resolve(name);
            List<Long> now = sizeAndDateOf(file);
            if (!now.equals(sizesAndDates.put(file, now))) {
                changed.add(file);
            }
        }
        return changed;
    }

    /** The known files that are no longer as a step left them. */
    Set<String> changedUnnoticed() {
        return sizesAndDates.entrySet().stream()
                .filter(each -> !sizeAndDateOf(each.getKey()).equals(each.getValue()))
                .map(each -> each.getKey().getPath())
                .collect(toSet());
    }

    boolean isAnyAmong(Set<String> names, Set<File> files) {
        return names.stream().map(this::resolve).anyMatch(files::contains);
    }

    void follow(Relocation relocation) {
        writes.values().forEach(file -> file.follow(relocation));
        relocation.moveKeys(byWriter);
    }

    /** As {@link FileWrites#forget}. */
    void forgetWriters(long from, long to) {
        Map<Long, Set<FileWrites>> gone = byWriter.subMap(from, to);
        gone.values().forEach(files -> files.forEach(file -> file.forget(from, to)));
        gone.clear();
    }

    /** The name of a file of the step's that {@linkplain FileWrites#needsCellsFor needs cells} to run again. */
    Optional<String> overwrittenFor(StepNode node) {
        return node.knownFiles().stream()
                .filter(name -> writesOf(name).anyMatch(file -> file.needsCellsFor(node.place)))
                .sorted()
                .findFirst()
                .map(name -> new File(name).getName());
    }

    Stream<Writers> writersAbove(StepNode node) {
        return writesFor(node).map(file -> new Writers(file.cellsAbove(node.place), file.isAmissFor(node.place)));
    }

    /** As {@link FileWrites#testsToRunFor}, for each file of the step. */
    Stream<Long> testsToRunFor(StepNode node) {
        return writesFor(node).flatMap(file -> file.testsToRunFor(node.place));
    }

    /** As {@link FileWrites#lastChangerAbove}, for each file of the step. */
    Stream<Long> lastChangersAbove(StepNode node) {
        return writesFor(node).flatMap(file -> file.lastChangerAbove(node.place));
    }

    /** Whether a file of the step's is not as a fresh run would have left it, whoever could mend that. */
    boolean isAnyAmissFor(StepNode node) {
        return writesFor(node).anyMatch(file -> file.isAmissFor(node.place));
    }

    boolean hasLeftoverFor(StepNode node) {
        return writesFor(node).anyMatch(file -> file.hasLeftoverAbove(node.place));
    }

    private Stream<FileWrites> writesFor(StepNode node) {
        return node.knownFiles().stream().flatMap(this::writesOf);
    }

    private Stream<FileWrites> writesOf(String name) {
        return Stream.ofNullable(writes.get(resolve(name)));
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
