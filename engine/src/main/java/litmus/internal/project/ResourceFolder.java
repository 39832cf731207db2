package litmus.internal.project;

import java.nio.file.Path;
import java.util.Map;

/**
 * Files that the build copies beside the classes.
 *
 * @param target the folder that they go to, such as {@code META-INF}, or an empty text for the top
 * @param replacements texts such as <code>${project.version}</code>, each with what the build puts in its place. It
 *     is empty if the files are copied as they are.
 */
public record ResourceFolder(Path folder, PathPatterns files, String target, Map<String, String> replacements) {
    public static ResourceFolder of(Path folder) {
        return new ResourceFolder(folder, PathPatterns.ALL, "", Map.of());
    }
}
