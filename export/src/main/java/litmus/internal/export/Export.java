package litmus.internal.export;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javax.lang.model.SourceVersion;
import litmus.internal.export.input.ExportInput;
import litmus.internal.export.input.ExportRefusal;
import litmus.internal.export.program.TranslatedNotebook;
import litmus.internal.export.project.CiPipeline;
import litmus.internal.export.project.DestinationFolder;
import litmus.internal.export.project.Project;
import litmus.internal.export.text.JavaNames;
import picocli.CommandLine.Option;

/** One export, with the options that the command and the magic share. */
public final class Export {
    /** Packages that a class path already has, or that a class loader forbids. */
    private static final Set<String> TAKEN_PACKAGES =
            Set.of("java", "javax", "jdk", "sun", "litmus", "org", "com", "junit");

    @Option(
            names = "--ci",
            paramLabel = "github|gitlab",
            description = "Adds a pipeline that publishes the JUnit report.")
    private Set<CiPipeline> pipelines = new LinkedHashSet<>();

    @Option(
            names = "--package",
            paramLabel = "NAME",
            description = "The package that holds each notebook's own, and the Maven group.")
    private String basePackage = "";

    @Option(
            names = "--include",
            paramLabel = "PATH",
            description = "A file or folder beside the notebook that its code reads by a computed name.")
    private List<Path> included = new ArrayList<>();

    private final List<TranslatedNotebook> notebooks = new ArrayList<>();
    private final List<String> refusals = new ArrayList<>();
    private final JavaNames packages = new JavaNames(TAKEN_PACKAGES);

    /** Refuses at once what would be refused after the notebooks have run. Returns the files to include. */
    public List<Path> prepare(Path destination, Path workingFolder, List<Path> notebookFolders) throws IOException {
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
        new DestinationFolder(destination).requireFree();
        return paths;
    }

    /** Translates a notebook. Its session must still be open, as closing that deletes the classes that it loaded. */
    public void add(ExportInput input) throws IOException, InterruptedException {
        String own = packages.take(JavaNames.ofFile(input.name()).toLowerCase(Locale.ROOT), "");
        try {
            notebooks.add(TranslatedNotebook.of(input, basePackage.isEmpty() ? own : basePackage + "." + own));
        } catch (ExportRefusal refusal) {
            refuse(String.valueOf(refusal.getMessage()));
        }
    }

    /** Nothing will be written, but the other notebooks are still checked, so that the user gets every reason at once. */
    public void refuse(String reason) {
        refusals.add(reason);
    }

    /** Writes the project, and returns what to tell the user, a line each. */
    public List<String> writeTo(Path destination) throws IOException {
        if (!refusals.isEmpty()) {
            refusals.add("Nothing was exported.");
            throw new ExportRefusal(refusals);
        }
        String folder = String.valueOf(destination.toAbsolutePath().normalize().getFileName());
        String artifact = folder.replaceAll("[^\\w.-]+", "-").replaceAll("^[.-]+|-+$", "");
        Project project = new Project(
                basePackage.isEmpty() ? "notebooks" : basePackage,
                artifact.isEmpty() ? "notebooks" : artifact,
                notebooks);
        new DestinationFolder(destination).write(project.files(pipelines));

        List<String> lines = new ArrayList<>();
        for (TranslatedNotebook notebook : notebooks) {
            lines.add(notebook.input().name() + ": package " + notebook.packageName() + ", " + notebook.tests()
                    + (notebook.tests() == 1 ? " test" : " tests"));
            lines.addAll(notebook.notes());
        }
        project.dataFiles().stream()
                .map(path -> path.replaceFirst("/.*", "/"))
                .distinct()
                .forEach(path -> lines.add("Copied " + path + " to " + Project.DATA + "."));
        return lines;
    }
}
