package litmus.internal.strum;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import litmus.internal.file.AtomicFile;
import litmus.internal.file.FileFault;
import litmus.internal.notebook.TestFiles;
import litmus.internal.notebook.TextFile;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.tspec.SideEffects;

/** The conventions for {@code .tspec} files on disk. */
public final class SpecFiles {
    private SpecFiles() {}

    /** The {@code .tspec} files among these that share a folder with another, each with the reason it may not run. */
    public static Map<Path, String> folderConflicts(Collection<Path> files) {
        Map<Path, List<Path>> byFolder = new LinkedHashMap<>();
        files.stream()
                .filter(TestFiles::isTspec)
                .forEach(file -> byFolder.computeIfAbsent(folder(file), key -> new ArrayList<>())
                        .add(file));
        Map<Path, String> refused = new LinkedHashMap<>();
        for (List<Path> together : byFolder.values()) {
            for (int i = 0; together.size() > 1 && i < together.size(); i++) {
                refused.put(
                        together.get(i),
                        together.get(i) + ": only one .tspec file per directory may run, and "
                                + together.get(i == 0 ? 1 : 0).getFileName() + " is there too. They would share "
                                + SideEffects.NAME + ", so give each its own directory.");
            }
        }
        return refused;
    }

    /** Where a file's commands run. For a link to a spec, that is beside the link. */
    static Path folder(Path file) {
        Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
        try {
            return folder.toRealPath();
        } catch (IOException unreadable) {
            // Reading the file fails next, with the cause.
            return folder;
        }
    }

    /** Replaces a file, unless it was edited while its commands ran. */
    public static void rewrite(Path file, byte[] before, byte[] after) throws UnreadableFile {
        if (Arrays.equals(before, after)) {
            return;
        }
        if (!Arrays.equals(before, TextFile.bytes(file))) {
            throw new UnreadableFile(file, "the file changed during the run, so it was not rewritten.");
        }
        try {
            AtomicFile.write(file, after);
        } catch (IOException e) {
            throw new UnreadableFile(file, "could not be rewritten: " + FileFault.explain(e));
        }
    }
}
