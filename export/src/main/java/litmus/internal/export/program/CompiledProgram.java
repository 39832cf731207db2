package litmus.internal.export.program;

import java.util.List;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.subject.ExportInput;
import litmus.internal.export.subject.ExportNotes;
import litmus.internal.export.subject.Refusal;
import litmus.internal.source.SourceFault;
import litmus.result.Location;

/** A program in one {@link Style}, and what javac says of it for a release. */
record CompiledProgram(Program program, int release, List<ExportCompiler.Fault> errors) {
    /** Gives up tidiness step by step, until the program compiles. */
    static CompiledProgram tidiest(
            NotebookHistory history, ExportInput input, String packageName, ExportCompiler javac, ExportNotes remarks)
            throws Refusal {
        CompiledProgram attempt;
        try {
            attempt = of(Program.of(history, input, packageName, Style.TIDY), javac);
        } catch (SourceFault malformed) {
            throw remarks.refusal("a hidden test is malformed. " + malformed.getMessage());
        }
        List<Location> places =
                attempt.errors.stream().map(ExportCompiler.Fault::place).toList();
        Style careful = Style.TIDY.withoutInitializersAt(places::contains);
        for (Style style : List.of(careful, careful.throwingAnything(), Style.PLAIN)) {
            if (!attempt.errors.isEmpty()) {
                attempt = of(Program.of(history, input, packageName, style), javac);
            }
        }
        attempt.errors.forEach(
                error -> remarks.refuse(error.place(), "this does not compile outside a session: " + error.message()));
        remarks.throwIfRefused();
        return attempt;
    }

    private static CompiledProgram of(Program program, ExportCompiler javac) {
        CompiledProgram oldest = forRelease(javac.oldestRelease(), program, javac);
        int newest = Runtime.version().feature();
        return oldest.errors.isEmpty() || oldest.release == newest ? oldest : forRelease(newest, program, javac);
    }

    private static CompiledProgram forRelease(int release, Program program, ExportCompiler javac) {
        return new CompiledProgram(program, release, javac.errorsIn(program.files(), release));
    }
}
