package litmus.internal.worker;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Tells which packages a class path has classes in. A jar need not list its folders, so its entries are searched. */
final class LibraryPackages {
    private final List<String> paths;
    private final Map<String, Boolean> known = new ConcurrentHashMap<>();

    LibraryPackages(List<String> paths) {
        this.paths = List.copyOf(paths);
    }

    boolean contains(String packageName) {
        String folder = packageName.replace('.', '/') + "/";
        return known.computeIfAbsent(packageName, key -> paths.stream().anyMatch(path -> hasClassIn(folder, path)));
    }

    private static boolean hasClassIn(String folder, String path) {
        if (new File(path).isDirectory()) {
            return Stream.ofNullable(new File(path, folder).list())
                    .flatMap(Stream::of)
                    .anyMatch(name -> name.endsWith(".class"));
        }
        try (ZipFile jar = new ZipFile(path)) {
            return jar.stream()
                    .map(ZipEntry::getName)
                    .anyMatch(name -> name.startsWith(folder)
                            && name.endsWith(".class")
                            && name.indexOf('/', folder.length()) < 0);
        } catch (IOException noJar) {
            return false;
        }
    }
}
