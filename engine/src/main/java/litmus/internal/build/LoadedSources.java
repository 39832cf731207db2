package litmus.internal.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import litmus.internal.file.Folders;
import litmus.internal.file.UserFiles;

/** Keeps a copy of the sources that {@code %load} compiles beside their classes, so that an export can include them. */
public final class LoadedSources {
    private static final String FOLDER = "META-INF/loaded-sources";

    private LoadedSources() {}

    /**
     * The sources kept in a class path entry, by their paths from the source root. Empty if {@code %load} did not make
     * the entry.
     */
    public static Map<String, String> in(Path entry) throws IOException {
        Map<String, String> found = new TreeMap<>();
        Path root = entry.resolve(FOLDER);
        if (Files.isDirectory(root)) {
            try (Stream<Path> saved = Files.walk(root)) {
                for (Path file : saved.filter(Files::isRegularFile).toList()) {
                    found.put(FileScanner.pathWithin(root, file).orElseThrow(), Files.readString(file));
                }
            }
        }
        return found;
    }

    static void keep(Map<String, Path> files, SourceSetBuild build) throws IOException {
        Path root = build.folder.resolve(FOLDER);
        Folders.delete(root);
        for (Map.Entry<String, Path> each : files.entrySet()) {
            Optional<SourceText> source = build.textOf(each.getValue());
            if (source.isPresent()) {
                UserFiles.write(root.resolve(each.getKey()), source.get().text, false);
            }
        }
    }
}
