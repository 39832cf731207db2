package litmus.internal.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.internal.project.ProjectModel;
import litmus.internal.project.SourceSet;

/** The files besides sources that a project's compilers and tests read once, and then keep: libraries, processors and their settings. */
final class CompilerInputs {
    private static final String LOMBOK_SETTINGS = "lombok.config";

    private CompilerInputs() {}

    static boolean isSettings(Path file) {
        return file.endsWith(LOMBOK_SETTINGS);
    }

    /** Each with its stamp, unless it does not exist. */
    static Map<Path, Optional<FileScanner.Stamp>> of(ProjectModel model) throws IOException {
        Set<Path> files = new HashSet<>(model.allLibraries());
        files.removeIf(Files::isDirectory);
        for (SourceSet set : model.sourceSets()) {
            for (Path entry : set.processorPath()) {
                if (Files.isDirectory(entry)) {
                    files.addAll(filesIn(entry, Files::isRegularFile));
                } else if (String.valueOf(entry.getFileName()).contains("lombok")) {
                    for (Path root : set.sources()) {
                        files.addAll(filesIn(root, CompilerInputs::isSettings));
                        Stream.iterate(root, Objects::nonNull, Path::getParent)
                                .forEach(folder -> files.add(folder.resolve(LOMBOK_SETTINGS)));
                    }
                }
            }
        }
        return files.stream().collect(Collectors.toMap(file -> file, FileScanner::stampOf));
    }

    private static List<Path> filesIn(Path folder, Predicate<Path> isWanted) throws IOException {
        try (Stream<Path> paths = Files.isDirectory(folder) ? Files.walk(folder) : Stream.empty()) {
            return paths.filter(isWanted).toList();
        }
    }
}
