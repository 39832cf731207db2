package litmus.internal.export.program;

import java.io.IOException;
import java.util.List;
import litmus.internal.export.history.Action;
import litmus.internal.export.history.ActionCollector;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.subject.ExportInput;
import litmus.internal.export.subject.ExportNotes;
import litmus.internal.export.subject.Libraries;
import litmus.result.Location;

/**
 * One notebook as Java that is known to compile.
 *
 * @param release the oldest Java that takes it
 * @param notes what to tell the user, a line each
 */
public record Translation(
        ExportInput input,
        String packageName,
        Libraries libraries,
        Program program,
        int release,
        long tests,
        List<String> notes) {

    /** Throws a {@code Refusal} if the notebook has no faithful form. */
    public static Translation of(ExportInput input, String packageName) throws IOException, InterruptedException {
        ExportNotes remarks = new ExportNotes(input.name());
        ActionCollector collector = new ActionCollector(input, remarks);
        input.data().report(remarks);
        // Their values may be secrets, so they stay out of the project.
        input.options().environment().keySet().stream()
                .sorted()
                .forEach(name -> remarks.note(Location.UNKNOWN, "set " + name + " where mvn test runs."));
        remarks.throwIfRefused();
        Libraries libraries = new Libraries(input, collector.otherMagics(), remarks);
        try (ExportCompiler javac = new ExportCompiler(input)) {
            NotebookHistory history = collector.history(javac.elements());
            CompiledProgram tidiest = CompiledProgram.tidiest(history, input, packageName, javac, remarks);
            long tests = history.actions().stream().filter(Action::isReported).count();
            return new Translation(
                    input, packageName, libraries, tidiest.program(), tidiest.release(), tests, remarks.notes());
        }
    }
}
