package litmus.internal.export;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javax.lang.model.SourceVersion;
import litmus.internal.export.input.ExportInput;
import litmus.internal.export.input.ExportRefusal;
import litmus.internal.export.input.TargetProject;
import litmus.internal.export.plain.PlainNotebook;
import litmus.internal.export.program.TranslatedNotebook;
import litmus.internal.export.project.CiPipeline;
import litmus.internal.export.project.DestinationFolder;
import litmus.internal.export.project.Project;
import litmus.internal.export.project.ProjectAddition;
import litmus.internal.export.text.JavaNames;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** One export, with the options that the command and the magic share. */
public final class Export {

    @Option(
            names = "--into",
            paramLabel = "PROJECT",
            description = "An existing Maven or Gradle project, to which plain JUnit tests are added.")
    private @Nullable Path into;

    @Option(names = "--dry-run", description = "With --into, lists what would be added and writes nothing.")
    private boolean isDryRun;

    @Option(
            names = "--ci",
            paramLabel = "github|gitlab",
            description = "Adds a pipeline that publishes the JUnit report.")
    private Set<CiPipeline> pipelines = new LinkedHashSet<>();

    @Option(
            names = "--package",
            paramLabel = "NAME",
            description =
                    "The package that holds each notebook's own, and the Maven group. With --into, the package itself.")
    private String basePackage = "";

    @Option(
            names = "--include",
            paramLabel = "PATH",
            description = "A file or folder beside the notebook that its code reads by a computed name.")
    private List<Path> included = new ArrayList<>();

    private final List<TranslatedNotebook> notebooks = new ArrayList<>();
    private final List<String> refusals = new ArrayList<>();
    private final List<PlainNotebook> plainNotebooks = new ArrayList<>();
    private final JavaNames packages = JavaNames.packages();
    private @Nullable TargetProject project;

    /** The folder that {@code --into} names. */
    public Optional<Path> into() {
        return Optional.ofNullable(into);
    }

    /** Refuses at once what would be refused after the notebooks have run. Returns the files to include.
     *
     * @param progress takes a sentence before anything slow
     */
    public List<Path> prepare(
            Path destination, Path workingFolder, List<Path> notebookFolders, Consumer<String> progress)
            throws IOException {
        if (into == null ? isDryRun : !pipelines.isEmpty() || !included.isEmpty()) {
            throw new ExportRefusal(
                    into == null
                            ? "--dry-run goes with --into."
                            : "--ci and --include are for a new project, and do not go with --into.");
        }
        if (!basePackage.isEmpty()
                && (!SourceVersion.isName(basePackage) || basePackage.matches("(java|litmus)(\\..*)?"))) {
            throw new ExportRefusal(
                    "\"" + basePackage + "\" cannot name a package. Write it as in com.example.lessons.");
        }
        List<Path> paths = included.stream()
                .map(path -> workingFolder.resolve(path).toAbsolutePath().normalize())
                .toList();
        for (Path path : paths) {
            if (!Files.exists(path)
                    || notebookFolders.stream().map(Path::normalize).noneMatch(path::startsWith)) {
                throw new ExportRefusal(
                        "--include " + path + ": there is no such file or folder in a notebook's folder.");
            }
        }
        if (into == null) {
            new DestinationFolder(destination).requireFree();
        } else {
            project = TargetProject.at(destination, progress);
        }
        return paths;
    }

    /** Translates a notebook. Its session must still be open, as closing that deletes the classes that it loaded. */
    public void add(ExportInput input) throws IOException, InterruptedException {
        try {
            if (project == null) {
                String own = JavaNames.ofPackage(input.name(), packages);
                notebooks.add(TranslatedNotebook.of(input, basePackage.isEmpty() ? own : basePackage + "." + own));
            } else {
                plainNotebooks.add(PlainNotebook.of(input, project, basePackage));
            }
        } catch (ExportRefusal refusal) {
            refuse(String.valueOf(refusal.getMessage()));
        }
    }

    /** Nothing will be written, but the other notebooks are still checked, so that the user gets every reason at once. */
    public void refuse(String reason) {
        refusals.add(reason);
    }

    /**
     * Writes the files, and returns what to tell the user, a line each.
     *
     * @param shownAs the destination as the user wrote it
     * @param red how many tests are red, as far as the caller knows
     */
    public List<String> writeTo(Path destination, String shownAs, int red) throws IOException {
        if (!refusals.isEmpty()) {
            refusals.add("Nothing was exported.");
            throw new ExportRefusal(refusals);
        }
        List<String> lines = project == null ? writeProject(destination) : addTo(project);
        if (isDryRun) {
            lines.add("Nothing was written.");
        } else if (project == null) {
            lines.add("Wrote " + shownAs + ". Run mvn test there"
                    + (red == 0 ? "." : ", where " + tests(red) + " will fail, as here."));
        } else {
            lines.add("Added to " + project.directory().getFileName() + "."
                    + (red == 0 ? "" : " What is red here will fail there: " + tests(red) + "."));
        }
        return lines;
    }

    private List<String> addTo(TargetProject target) throws IOException {
        ProjectAddition addition = new ProjectAddition(target, plainNotebooks);
        List<String> lines = new ArrayList<>();
        for (PlainNotebook notebook : plainNotebooks) {
            lines.add(notebook.name() + ": "
                    + (notebook.packageName().isEmpty() ? "no package" : "package " + notebook.packageName()) + ", "
                    + tests(notebook.tests()));
            lines.addAll(notebook.notes());
        }
        lines.addAll(addition.changes());
        plainNotebooks.stream()
                .flatMap(notebook -> notebook.missing().stream())
                .distinct()
                .forEach(lines::add);
        if (!isDryRun) {
            addition.write();
        }
        return lines;
    }

    private static String tests(long count) {
        return count + (count == 1 ? " test" : " tests");
    }

    private List<String> writeProject(Path destination) throws IOException {
        String folder = String.valueOf(destination.toAbsolutePath().normalize().getFileName());
        String artifact = folder.replaceAll("[^\\w.-]+", "-").replaceAll("^[.-]+|-+$", "");
        Project made = new Project(
                basePackage.isEmpty() ? "notebooks" : basePackage,
                artifact.isEmpty() ? "notebooks" : artifact,
                notebooks);
        new DestinationFolder(destination).write(made.files(pipelines));

        List<String> lines = new ArrayList<>();
        for (TranslatedNotebook notebook : notebooks) {
            lines.add(notebook.input().name() + ": package " + notebook.packageName() + ", " + tests(notebook.tests()));
            lines.addAll(notebook.notes());
        }
        made.dataFiles().stream()
                .map(path -> path.replaceFirst("/.*", "/"))
                .distinct()
                .forEach(path -> lines.add("Copied " + path + " to " + Project.DATA + "."));
        return lines;
    }
}
