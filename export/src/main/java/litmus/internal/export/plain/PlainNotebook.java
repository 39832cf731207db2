package litmus.internal.export.plain;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.util.TreePath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Element;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.input.ExportInput;
import litmus.internal.export.input.ExportNotes;
import litmus.internal.export.input.ExportRefusal;
import litmus.internal.export.input.NotebookLibraries;
import litmus.internal.export.input.ProjectFile;
import litmus.internal.export.input.TargetProject;
import litmus.internal.export.program.ExportCompiler;
import litmus.internal.export.program.PlainProgram;
import litmus.internal.export.program.SourceFile;
import litmus.internal.journal.Timeline;
import litmus.internal.language.Construct;
import litmus.internal.maven.Coordinates;
import litmus.internal.maven.MavenResolver;
import litmus.result.Location;

/**
 * One notebook as files for an existing project, which are known to compile there.
 *
 * @param resources by their paths among the test resources
 * @param missing the libraries that it needs and the project lacks, a sentence each
 * @param notes what else to tell the user, a line each
 */
public record PlainNotebook(
        String name,
        String packageName,
        List<SourceFile> files,
        Map<String, ProjectFile> resources,
        int tests,
        List<String> missing,
        List<String> notes) {

    /**
     * Throws an {@code ExportRefusal} if the notebook has no plain form that gives the same verdicts.
     *
     * @param wantedPackage empty for the notebook's own
     */
    public static PlainNotebook of(ExportInput input, TargetProject project, String wantedPackage)
            throws IOException, InterruptedException {
        ExportNotes notes = new ExportNotes(input.name());
        input.data().report(notes, project.directory());
        input.noteEnvironment(notes);
        Timeline timeline = new Timeline(input.journal());
        NotebookLibraries libraries = new NotebookLibraries(input, timeline, notes);
        List<Path> classPath = new ArrayList<>(project.classPath());
        for (Coordinates junit : project.missingJUnit().stream().toList()) {
            new MavenResolver().resolve(List.of(junit), file -> {}).forEach(library -> classPath.add(library.file()));
        }
        try (ExportCompiler javac = new ExportCompiler(input, classPath, project.sourcePath())) {
            NotebookHistory history = new NotebookHistory(input, timeline, javac.elements(), notes);
            String packageName = wantedPackage.isEmpty() ? history.ownPackage() : wantedPackage;
            packageName = packageName.isEmpty() ? PackageChooser.choose(history, input, project) : packageName;
            PlainProgram program = PlainProgram.of(history, input, packageName, project, libraries, javac, notes);
            ProjectData data = new ProjectData(history, input, project, packageName);
            List<SourceFile> files = new ArrayList<>();
            for (int index = 0; index < program.files().size(); index++) {
                SourceFile file = program.files().get(index);
                FileRewriter source =
                        new FileRewriter(file, program.sources().units().get(index), program.sources(), notes);
                files.add(source.rewrite(List.of(
                        new CheckRule(source, new JUnitCalls(project.junit(), source), program),
                        new TestMethodRule(
                                source, file.name().equals(program.testClasses().get(0))),
                        data.rule(source),
                        new OlderJavaRule(source, project.release(file.isTest())),
                        path -> refuseLitmus(source, path))));
            }
            notes.throwIfRefused();
            requireThatTheyCompile(files, project, javac, notes);
            program.testClasses().stream()
                    .filter(name -> files.stream()
                            .anyMatch(file -> file.name().equals(name) && !project.runs(file.className())))
                    .forEach(name -> notes.note(
                            Location.UNKNOWN,
                            "the build passes over " + name + ", as its name is not that of a test class."));
            files.addAll(loadedSources(libraries, project));
            return new PlainNotebook(
                    input.name(),
                    packageName,
                    files,
                    data.copies(),
                    program.tests(),
                    MissingLibraries.of(program, input, libraries, project),
                    notes.notes());
        }
    }

    /** What no other rule has replaced. */
    private static Optional<String> refuseLitmus(FileRewriter source, TreePath path) {
        Element named = path.getLeaf() instanceof IdentifierTree
                        || path.getLeaf() instanceof MemberSelectTree
                        || path.getLeaf() instanceof MemberReferenceTree
                ? source.trees.getElement(path)
                : null;
        if (named == null || !source.elements.getPackageOf(named).toString().matches("litmus(\\..*)?")) {
            return Optional.empty();
        }
        String word = named.getSimpleName().toString();
        source.refuse(
                path,
                word
                        + (Construct.is(word, Construct.Kind.SECTION, Construct.Kind.GENERATOR)
                                ? " has no plain form here. It needs a statement of its own in the body of a test."
                                : " has no plain form in JUnit."));
        return Optional.of(word);
    }

    private static void requireThatTheyCompile(
            List<SourceFile> files, TargetProject project, ExportCompiler javac, ExportNotes notes)
            throws ExportRefusal {
        for (boolean withTests :
                project.release(false) == project.release(true) ? List.of(true) : List.of(false, true)) {
            int release = project.release(withTests);
            for (ExportCompiler.CompilerError error : javac.errorsIn(
                    files.stream().filter(file -> withTests || !file.isTest()).toList(), release)) {
                notes.refuse(
                        error.place(),
                        "this does not compile in the project, which is Java " + release + ": "
                                + error.message().replaceFirst("; \\(use .*", ""));
            }
        }
        notes.throwIfRefused();
    }

    private static List<SourceFile> loadedSources(NotebookLibraries libraries, TargetProject project) {
        List<SourceFile> files = new ArrayList<>();
        libraries.sources.forEach((path, text) -> {
            String name = path.replaceFirst("\\.java$", "").replace('/', '.');

            if (project.sourceOf(name).isEmpty()) {
                files.add(SourceFile.ofText(name, libraries.isTestSource(text), text));
            }
        });
        return files;
    }
}
