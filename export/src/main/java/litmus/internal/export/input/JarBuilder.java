package litmus.internal.export.input;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Makes one jar of class path entries. */
public final class JarBuilder {
    /** So that the same classes give the same bytes. */
    private static final LocalDateTime MADE = LocalDateTime.of(2000, 1, 1, 0, 0);

    private JarBuilder() {}

    public static byte[] of(List<Path> entries) throws IOException {
        if (entries.size() == 1 && Files.isRegularFile(entries.get(0))) {
            return Files.readAllBytes(entries.get(0));
        }
        return zip(contentsOf(entries));
    }

    /** The files of jars and folders, by their paths there. */
    public static Map<String, byte[]> contentsOf(List<Path> entries) throws IOException {
        Map<String, byte[]> contents = new TreeMap<>();
        for (Path entry : entries) {
            if (Files.isDirectory(entry)) {
                read(entry, contents);
            } else {
                try (FileSystem jar = FileSystems.newFileSystem(entry)) {
                    read(jar.getPath("/"), contents);
                }
            }
        }
        return contents;
    }

    public static byte[] zip(Map<String, byte[]> contents) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> file : contents.entrySet()) {
                ZipEntry entry = new ZipEntry(file.getKey());
                entry.setTimeLocal(MADE);
                zip.putNextEntry(entry);
                zip.write(file.getValue());
            }
        }
        return bytes.toByteArray();
    }

    /** A folder on a class path may be the notebook's own, so hidden files, such as a repository's, stay out. */
    private static void read(Path root, Map<String, byte[]> contents) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            long size = 0;
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = root.relativize(file).toString().replace(File.separatorChar, '/');
                if (!name.matches("(.*/)?(\\..*|module-info\\.class)") && !contents.containsKey(name)) {
                    size += Files.size(file);
                    if (size > DataFiles.MAX_BYTES) {
                        throw new ExportRefusal(
                                root + " is on the class path and holds over 100 MB, which is too much to carry.");
                    }
                    contents.put(name, Files.readAllBytes(file));
                }
            }
        }
    }
}
