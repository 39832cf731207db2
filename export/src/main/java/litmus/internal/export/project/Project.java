package litmus.internal.export.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.internal.export.input.ExportRefusal;
import litmus.internal.export.input.ProjectFile;
import litmus.internal.export.program.SourceFile;
import litmus.internal.export.program.TranslatedNotebook;
import litmus.internal.javac.Exports;

/** The files of a project, made from its notebooks. */
public final class Project {
    public static final String DATA = "src/test/data";

    final String groupId;
    final String artifactId;
    final List<TranslatedNotebook> notebooks;
    final ProjectDependencies dependencies;
    /** The data and sources that the notebooks bring as they are, and which notebook first brought each. */
    private final Map<String, ProjectFile> shared = new TreeMap<>();

    private final Map<String, String> owners = new HashMap<>();

    public Project(String groupId, String artifactId, List<TranslatedNotebook> notebooks) throws IOException {
        this.groupId = groupId;
        this.artifactId = artifactId;
        this.notebooks = notebooks;
        this.dependencies = new ProjectDependencies(notebooks);
        for (TranslatedNotebook notebook : notebooks) {
            for (Map.Entry<String, ProjectFile> file :
                    notebook.input().data().files().entrySet()) {
                share(DATA + "/" + file.getKey(), file.getValue(), notebook);
            }
            for (Map.Entry<String, String> source : notebook.libraries().sources.entrySet()) {
                String sourceSet = notebook.libraries().isTestSource(source.getValue()) ? "test" : "main";
                share("src/" + sourceSet + "/java/" + source.getKey(), ProjectFile.of(source.getValue()), notebook);
            }
        }
    }

    private void share(String path, ProjectFile file, TranslatedNotebook notebook) throws ExportRefusal {
        String owner = owners.computeIfAbsent(path, name -> notebook.input().name());
        if (!Arrays.equals(shared.computeIfAbsent(path, name -> file).bytes(), file.bytes())) {
            throw new ExportRefusal(notebook.input().name() + " and " + owner + " each need a different " + path
                    + ", and a project can have only one. Export them apart.");
        }
    }

    public Map<String, ProjectFile> files(Set<CiPipeline> pipelines) throws IOException {
        Map<String, ProjectFile> files = new TreeMap<>();
        for (TranslatedNotebook notebook : notebooks) {
            for (SourceFile source : notebook.program().files()) {
                // Notebooks may name the same package. The first one's prose then speaks for it.
                if (files.putIfAbsent(source.path(), ProjectFile.of(source.text())) != null
                        && !source.name().equals("package-info")) {
                    throw new ExportRefusal(notebook.input().name() + " and another notebook each give a "
                            + source.path() + ". Export them apart.");
                }
            }
            notebook.program()
                    .resources()
                    .forEach((path, bytes) -> files.put("src/test/resources/" + path, ProjectFile.of(bytes)));
        }
        files.putAll(shared);
        dependencies.carried.forEach((name, jar) -> files.put("lib/" + name + ".jar", ProjectFile.of(jar)));
        files.put("pom.xml", ProjectFile.of(PomWriter.of(this)));
        files.put(".mvn/jvm.config", ProjectFile.of(String.join("\n", Exports.JVM_OPTIONS) + "\n"));
        files.put(".gitignore", ProjectFile.of("target/\n"));
        files.put(".gitattributes", ProjectFile.of("*.tspec -text\n" + DATA + "/** -text\n"));
        String table = notebooks.stream()
                .map(each -> "| `" + each.input().name().replaceAll("^.*/|[`|\\n]", "") + "` | `" + each.packageName()
                        + "` | " + each.tests() + " |")
                .collect(Collectors.joining("\n"));
        files.put(
                "README.md",
                ProjectFile.of(
                        template("README.md").replace("@NAME@", artifactId).replace("@NOTEBOOKS@", table)));
        for (CiPipeline pipeline : pipelines) {
            files.put(pipeline.path, ProjectFile.of(template(pipeline.template)));
        }
        return files;
    }

    int release() {
        return notebooks.stream().mapToInt(TranslatedNotebook::release).max().orElseThrow();
    }

    public List<String> dataFiles() {
        return shared.keySet().stream()
                .filter(path -> path.startsWith(DATA))
                .map(path -> path.substring(DATA.length() + 1))
                .toList();
    }

    boolean hasData() {
        return !dataFiles().isEmpty();
    }

    boolean hasCompileChecks() {
        return notebooks.stream()
                .flatMap(each -> each.program().files().stream())
                .anyMatch(file -> file.text().contains("import litmus.junit.CompileChecks;"));
    }

    /** Surefire's patterns for the classes to run. */
    List<String> includes() {
        List<String> includes = new ArrayList<>(List.of("**/*Test.java"));
        notebooks.forEach(each -> patterns(
                        each, each.program().testClasses().stream().filter(name -> !name.endsWith("Test")))
                .forEach(includes::add));
        return includes;
    }

    /** And for those that look like tests, but ran in the notebook only when something launched them. */
    List<String> excludes() {
        List<String> helpers = Stream.concat(
                        notebooks.stream()
                                .flatMap(each -> patterns(each, each.program().helperClasses())),
                        shared.keySet().stream()
                                .filter(path -> path.startsWith("src/test/java/"))
                                .map(path -> path.substring("src/test/java/".length())))
                .filter(path -> path.endsWith("Test.java"))
                .toList();
        // Any pattern takes the place of Surefire's own, which leaves out nested classes.
        return helpers.isEmpty()
                ? helpers
                : Stream.concat(Stream.of("**/*$*"), helpers.stream()).toList();
    }

    private static Stream<String> patterns(TranslatedNotebook notebook, Stream<String> classes) {
        return classes.map(name -> notebook.packageName().replace('.', '/') + "/" + name + ".java");
    }

    private String template(String name) throws IOException {
        try (InputStream in = requireNonNull(Project.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8).replace("@JAVA@", Integer.toString(release()));
        }
    }
}
