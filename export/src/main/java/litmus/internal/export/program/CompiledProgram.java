package litmus.internal.export.program;

import java.util.List;
import java.util.function.Function;
import litmus.internal.export.input.ExportNotes;
import litmus.internal.export.input.ExportRefusal;
import litmus.internal.source.SourceFault;
import litmus.result.Location;

/** A program in one {@link CodeStyle}, and what javac says of it for a release. */
record CompiledProgram(Program program, int release, List<ExportCompiler.CompilerError> errors) {
    /** Tries ever plainer styles, and returns the first program that compiles. */
    static CompiledProgram tidiest(Function<CodeStyle, Program> writer, ExportCompiler javac, ExportNotes notes)
            throws ExportRefusal {
        CompiledProgram attempt;
        try {
            attempt = of(writer.apply(CodeStyle.TIDY), javac);
        } catch (SourceFault malformed) {
            throw notes.refusal("a hidden test is malformed. " + malformed.getMessage());
        }
        List<Location> places =
                attempt.errors.stream().map(ExportCompiler.CompilerError::place).toList();
        CodeStyle careful = CodeStyle.TIDY.withoutInitializersAt(places::contains);
        for (CodeStyle style : List.of(careful, careful.throwingAnything(), CodeStyle.PLAIN)) {
            if (!attempt.errors.isEmpty()) {
                attempt = of(writer.apply(style), javac);
            }
        }
        attempt.errors.forEach(
                error -> notes.refuse(error.place(), "this does not compile outside a session: " + error.message()));
        notes.throwIfRefused();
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
