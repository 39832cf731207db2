package litmus.internal.project;

import java.nio.file.Path;

/**
 * Files that the build copies beside the classes. Those that it filters are in a folder of the cache, as it wrote them.
 *
 * @param target the folder that they go to, such as {@code META-INF}, or an empty text for the top
 */
public record ResourceFolder(Path folder, PathPatterns files, String target) {
    public static ResourceFolder of(Path folder) {
        return new ResourceFolder(folder, PathPatterns.ALL, "");
    }
}
