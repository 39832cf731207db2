package litmus.internal.export.plain;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import litmus.internal.compile.StateUse;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.input.ExportInput;
import litmus.internal.export.input.ProjectFile;
import litmus.internal.export.input.TargetProject;

/** The files that a notebook reads. One that lies in the project stays where it is, and any other is copied to its test resources. */
final class ProjectData {
    private final Path notebookFolder;
    private final Path project;
    private final Path copies;
    private final String packagePath;
    private final Map<String, ProjectFile> carried;
    private final Map<String, String> moved = new HashMap<>();
    private final Set<String> used = new TreeSet<>();
    private final boolean usesFiles;

    ProjectData(NotebookHistory history, ExportInput input, TargetProject target, String packageName)
            throws IOException {
        notebookFolder = input.options().directory().toAbsolutePath().normalize();
        project = target.directory();
        packagePath = packageName.isEmpty() ? "" : packageName.replace('.', '/') + "/";
        copies = target.testResources().resolve(packagePath);
        carried = input.data().withWrittenFiles();
        usesFiles = history.actions().stream()
                .anyMatch(action -> history.effects().usage(action).state().has(StateUse.Trait.READS_FILES));
        for (String text : input.data().names()) {
            Path file = notebookFolder.resolve(text).normalize();
            String path = slashed(project.relativize(
                            file.startsWith(project)
                                    ? file
                                    : copies.resolve(text).normalize()))
                    + (text.endsWith("/") ? "/" : "");
            if (!notebookFolder.equals(project)) {
                moved.put(text, path);
            }
        }
    }

    FileRewriter.Rule rule(FileRewriter source) {
        return new DataPathRule(source, moved, usesFiles, used::add);
    }

    /** Of the files whose names the rule has changed, by their paths among the test resources. */
    Map<String, ProjectFile> copies() {
        Map<String, ProjectFile> files = new TreeMap<>();
        carried.forEach((name, content) -> {
            Path file = notebookFolder.resolve(name);
            if (!file.startsWith(project)
                    && used.stream()
                            .anyMatch(text ->
                                    file.startsWith(notebookFolder.resolve(text).normalize()))) {
                files.put(packagePath + name, content);
            }
        });
        return files;
    }

    private static String slashed(Path path) {
        return path.toString().replace(File.separatorChar, '/');
    }
}
