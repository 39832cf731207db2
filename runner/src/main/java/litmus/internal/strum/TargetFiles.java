package litmus.internal.strum;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import litmus.internal.file.FileFault;
import litmus.internal.notebook.TestFiles;

/** The files that the command line names, in the order in which they run. */
final class TargetFiles {
    private static final Path DEFAULT = Path.of("tests");

    private final StrumLog log;
    /** By real folder and name, so that a file named twice runs once. */
    private final Map<Path, Path> files = new LinkedHashMap<>();

    private final Set<Path> searched = new HashSet<>();
    private RunTotals totals = RunTotals.NONE;

    TargetFiles(List<Path> named, StrumLog log) {
        this.log = log;
        for (Path target : named.isEmpty() && Files.isDirectory(DEFAULT) ? List.of(DEFAULT) : named) {
            if (Files.isDirectory(target)) {
                search(target.equals(Path.of(".")) ? Path.of("") : target);
            } else if (Files.exists(target)) {
                add(target);
            } else {
                refuse(target + ": no such file or folder.");
            }
        }
        SpecFiles.folderConflicts(files.values()).forEach((file, message) -> {
            files.values().remove(file);
            refuse(message);
        });
    }

    /** How a file is named before its tests: as it was found, without the default folder. */
    static String label(Path file) {
        Path plain = file.normalize();
        Path label = plain.startsWith(DEFAULT) && plain.getNameCount() > 1 ? DEFAULT.relativize(plain) : plain;
        return label.toString().replace(File.separatorChar, '/');
    }

    List<Path> files() {
        return List.copyOf(files.values());
    }

    /** Counts the targets that were refused. */
    RunTotals totals() {
        return totals;
    }

    private void search(Path folder) {
        log.line(Level.TRACE, "searching " + (folder.toString().isEmpty() ? "." : folder));
        List<Path> entries;
        try (Stream<Path> listing = Files.list(folder)) {
            // A link may lead back to a folder that has been searched.
            entries = searched.add(folder.toRealPath()) ? listing.sorted().toList() : List.of();
        } catch (IOException e) {
            refuse(folder + ": " + FileFault.explain(e));
            return;
        }
        for (Path entry : entries) {
            if (Files.isDirectory(entry)) {
                if (!String.valueOf(entry.getFileName()).startsWith(".")) {
                    search(entry);
                }
            } else if (TestFiles.isTspec(entry)) {
                add(entry);
            }
        }
    }

    private void add(Path file) {
        log.line(Level.DEBUG, "found " + file);
        files.putIfAbsent(SpecFiles.folder(file).resolve(String.valueOf(file.getFileName())), file);
    }

    private void refuse(String message) {
        totals = totals.plus(log.cannotRun(message));
    }
}
