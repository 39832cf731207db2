package litmus.internal.export.plain;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.input.ExportInput;
import litmus.internal.export.input.TargetProject;
import litmus.internal.export.text.JavaNames;
import litmus.internal.journal.Action;
import litmus.internal.journal.JournalEntry;
import litmus.internal.journal.Timeline;

/** Finds a package in a project for a notebook that names none. */
final class PackageChooser {
    private PackageChooser() {}

    /** The one that it lies in, or whose classes it uses most. Failing those, the project's topmost. */
    static String choose(NotebookHistory history, ExportInput input, TargetProject project) throws IOException {
        Path folder = input.options().directory().toAbsolutePath().normalize();
        Optional<String> around = project.sourcePath().stream()
                .filter(folder::startsWith)
                .map(root -> root.relativize(folder).toString().replace(File.separatorChar, '.'))
                .filter(SourceVersion::isName)
                .findFirst();
        Timeline timeline = history.timeline();
        Map<String, Long> uses = Stream.concat(
                        history.actions().stream().map(Action::usage),
                        timeline.allAt(timeline.end()).stream().map(JournalEntry.Defined::usage))
                .flatMap(usage -> usage.libraries().stream())
                .filter(name -> project.sourceOf(name)
                        .filter(file -> file.startsWith(project.directory()))
                        .isPresent())
                .collect(Collectors.groupingBy(
                        name -> name.substring(0, Math.max(0, name.lastIndexOf('.'))),
                        TreeMap::new,
                        Collectors.counting()));
        Optional<String> root = project.rootPackage();
        return around.or(() -> uses.entrySet().stream()
                        .max(Map.Entry.comparingByValue())
                        .map(Map.Entry::getKey))
                .or(() -> root)
                .orElseGet(() -> JavaNames.ofPackage(input.name(), JavaNames.packages()));
    }
}
