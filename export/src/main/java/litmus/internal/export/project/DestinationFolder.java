package litmus.internal.export.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static litmus.internal.export.input.ProjectFile.MANIFEST;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import litmus.internal.export.input.ExportRefusal;
import litmus.internal.export.input.ProjectFile;
import litmus.internal.file.AtomicFile;
import litmus.internal.file.Folders;
import litmus.internal.file.TemporaryPath;

/** The folder of a project. It must be new, empty, or an earlier export that nobody has added to or changed. */
public final class DestinationFolder {
    private final Path folder;

    public DestinationFolder(Path folder) {
        this.folder = folder;
    }

    /** Returns the files of the earlier export. */
    public List<Path> requireFree() throws IOException {
        List<Path> earlier = new ArrayList<>();
        if (Files.isDirectory(folder)) {
            collect(folder, manifest(), earlier);
        } else if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            throw new ExportRefusal(folder + " is a file. Name a folder that is new or empty.");
        }
        return earlier;
    }

    public void write(Map<String, ProjectFile> files) throws IOException {
        List<Path> earlier = requireFree();
        Set<String> both = manifest();
        List<String> lines = new ArrayList<>();
        files.forEach((name, file) -> lines.add(line(name, file.bytes())));
        both.addAll(lines);
        // Listing old and new first lets an export that is cut off be made again.
        Files.createDirectories(folder);
        writeManifest(both);
        for (Path file : earlier) {
            if (!files.containsKey(nameOf(file))) {
                Files.delete(file);
                removeEmptyFolders(file);
            }
        }
        for (Map.Entry<String, ProjectFile> each : files.entrySet()) {
            each.getValue().writeTo(folder.resolve(each.getKey()));
        }
        writeManifest(lines);
    }

    private void collect(Path within, Set<String> manifest, List<Path> earlier) throws IOException {
        for (Path path : Folders.children(within).stream().sorted().toList()) {
            String name = nameOf(path);
            boolean isFile = Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS);
            // What Maven has built there is left as it is.
            if (!manifest.isEmpty() && (name.equals("target") || (isFile && name.equals(MANIFEST)))) {
                continue;
            }
            // An export that was killed left it, and the next write there deletes it.
            if (TemporaryPath.isOne(path)) {
                continue;
            }
            if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
                collect(path, manifest, earlier);
                continue;
            }
            if (!isFile || manifest.isEmpty() || !manifest.contains(line(name, Files.readAllBytes(path)))) {
                boolean isListed = manifest.stream().anyMatch(line -> line.endsWith("  " + name));
                throw new ExportRefusal(folder + " holds " + name
                        + (isListed ? ", which has changed since it was exported" : ", which no export wrote")
                        + ". Name a folder that is new or empty.");
            }
            earlier.add(path);
        }
    }

    private void removeEmptyFolders(Path deleted) throws IOException {
        Path parent = Objects.requireNonNull(deleted.getParent());
        if (Folders.children(parent).isEmpty()) {
            Files.delete(parent);
            removeEmptyFolders(parent);
        }
    }

    private Set<String> manifest() throws IOException {
        Path file = folder.resolve(MANIFEST);
        return new HashSet<>(Files.isRegularFile(file) ? Files.readAllLines(file) : List.of());
    }

    private void writeManifest(Iterable<String> lines) throws IOException {
        AtomicFile.write(folder.resolve(MANIFEST), (String.join("\n", lines) + "\n").getBytes(UTF_8));
    }

    private String nameOf(Path file) {
        return folder.relativize(file).toString().replace(File.separatorChar, '/');
    }

    private static String line(String name, byte[] bytes) {
        return ProjectFile.of(bytes).checksum() + "  " + name;
    }
}
