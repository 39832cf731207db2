package litmus.internal.sandbox;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import litmus.internal.notebook.UnreadableFile;

/**
 * The files of a session's working folder, by their relative places there.
 *
 * @param shown files and folders, which the sandbox sees where they are
 * @param hidden the bytes of files, which enter the sandbox only once the student's cells have run
 */
public record GradingData(SortedMap<String, Path> shown, SortedMap<String, byte[]> hidden) {
    public static final GradingData NONE = new GradingData(new TreeMap<>(), new TreeMap<>());

    private static final int MAX_HIDDEN_MEGABYTES = 100;

    /** Reads the hidden files, and those in hidden folders. */
    public static GradingData of(SortedMap<String, Path> shown, SortedMap<String, Path> hidden) throws IOException {
        SortedMap<String, byte[]> read = new TreeMap<>();
        long total = 0;
        for (Map.Entry<String, Path> item : hidden.entrySet()) {
            try (Stream<Path> files = Files.walk(item.getValue(), FileVisitOption.FOLLOW_LINKS)) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    total += Files.size(file);
                    if (total > (long) MAX_HIDDEN_MEGABYTES << 20) {
                        throw new UnreadableFile(
                                file, "with this, the hidden data has more than " + MAX_HIDDEN_MEGABYTES + " MB.");
                    }
                    Path place = Path.of(item.getKey()).resolve(item.getValue().relativize(file));
                    read.put(place.toString(), Files.readAllBytes(file));
                }
            }
            if (shown.containsKey(item.getKey())) {
                throw new UnreadableFile(item.getValue(), "--data has the same name, and one would replace the other.");
            }
        }
        return new GradingData(shown, read);
    }

    public boolean hasHidden() {
        return !hidden.isEmpty();
    }

    boolean isEmpty() {
        return shown.isEmpty() && hidden.isEmpty();
    }

    long hiddenBytes() {
        return hidden.values().stream().mapToLong(bytes -> bytes.length).sum();
    }
}
