package litmus.internal.export.program;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.history.SharedState;
import litmus.internal.export.input.ExportInput;
import litmus.internal.export.input.ExportNotes;
import litmus.internal.export.input.JarBuilder;
import litmus.internal.export.input.LibraryClasses;
import litmus.internal.export.input.NotebookLibraries;
import litmus.internal.export.input.ProjectFile;
import litmus.internal.file.Folders;
import litmus.internal.journal.Action;
import litmus.internal.journal.Timeline;
import litmus.result.Location;

/**
 * One notebook as Java that is known to compile.
 *
 * @param jars each jar or folder of classes that is not from Maven, as a jar. The session may delete its own folders.
 * @param release the oldest Java that takes it
 * @param notes what to tell the user, a line each
 */
public record TranslatedNotebook(
        ExportInput input,
        String packageName,
        NotebookLibraries libraries,
        Map<Path, ProjectFile> jars,
        Program program,
        int release,
        long tests,
        List<String> notes) {

    /** Throws a {@code ExportRefusal} if the notebook cannot be written as a program that gives the same verdicts.
     *
     * @param freePackage the package for one that names none
     */
    public static TranslatedNotebook of(ExportInput input, String freePackage)
            throws IOException, InterruptedException {
        ExportNotes notes = new ExportNotes(input.name());
        input.data().report(notes);
        input.noteEnvironment(notes);
        input.project()
                .ifPresent(project -> notes.note(
                        Location.UNKNOWN,
                        "lib has the classes of " + project.directory().getFileName()
                                + " as they are now. To add the tests to that project itself, export with --into."));
        Timeline timeline = new Timeline(input.journal());
        try (ExportCompiler javac = new ExportCompiler(input)) {
            NotebookHistory whole = new NotebookHistory(input, timeline, javac.elements(), notes);
            String packageName = whole.ownPackage().isEmpty() ? freePackage : whole.ownPackage();
            NotebookHistory history = withoutShownValues(whole, input, packageName, javac);
            NotebookLibraries libraries = new NotebookLibraries(input, timeline, notes);
            CompiledProgram tidiest = CompiledProgram.tidiest(
                    style -> Program.of(history, input, packageName, style, libraries), javac, notes);
            long tests = history.actions().stream().filter(Action::isReported).count();
            Map<Path, ProjectFile> jars = new LinkedHashMap<>();
            for (Path entry : libraries.files) {
                if (!Files.isDirectory(entry) || !Folders.children(entry).isEmpty()) {
                    jars.put(entry, ProjectFile.of(JarBuilder.of(List.of(entry))));
                }
            }
            return new TranslatedNotebook(
                    input, packageName, libraries, jars, tidiest.program(), tidiest.release(), tests, notes.notes());
        }
    }

    private static NotebookHistory withoutShownValues(
            NotebookHistory history, ExportInput input, String packageName, ExportCompiler javac) {
        List<Action> expressions =
                history.actions().stream().filter(SharedState::isExpression).toList();
        if (expressions.isEmpty()) {
            return history;
        }
        SharedState state = new SharedState(
                history,
                new LibraryClasses(input.classPath()),
                ActionBehaviours.of(expressions, history, packageName, List.of(), javac));
        return history.without(state.shownToNoEffect());
    }
}
