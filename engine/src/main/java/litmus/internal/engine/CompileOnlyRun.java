package litmus.internal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import litmus.internal.advice.syntax.SyntaxAdvice;
import litmus.internal.compile.Compiler;
import litmus.internal.compile.Unit;
import litmus.internal.session.CellFailure;
import litmus.internal.source.Part;
import litmus.internal.source.PlainCodeText;
import litmus.internal.source.Problem;
import litmus.internal.source.Source;
import litmus.internal.source.SourceFault;
import litmus.internal.source.Splitter;
import litmus.result.Tags;

/**
 * Compiles a text and runs none of it. Its imports, types and methods are declared, as that runs nothing. Its variables
 * and statements are compiled as the body of one method, and each of its tests as ever.
 */
record CompileOnlyRun(CellRun cell, Source source) {
    private static final Set<Part.Kind> DECLARED =
            Set.of(Part.Kind.PACKAGE, Part.Kind.IMPORT, Part.Kind.TYPE, Part.Kind.METHOD);

    void run() {
        Workspace workspace = cell.workspace();
        List<Part> declarations = new ArrayList<>();
        List<Part> plainCode = new ArrayList<>();
        List<Part> tests = new ArrayList<>();
        cell.noteSource(source);
        try {
            for (Part part : Splitter.split(source, workspace.definitions()::isDefined)) {
                if (part.kind() == Part.Kind.MAGIC) {
                    throw CellFailure.usage(
                            "A magic cannot be compiled without being run. Put it in a cell of its own.",
                            part.location());
                }
                (DECLARED.contains(part.kind()) ? declarations : part.kind() == Part.Kind.TEST ? tests : plainCode)
                        .add(part);
            }
            new PartRunner(cell, source, declarations, Tags.NONE, false).run();
            List<Problem> problems = new ArrayList<>(problemsOf(plainCode));
            tests.forEach(test -> problems.addAll(workspace.suite().declarer().problemsOf(test)));
            if (!problems.isEmpty()) {
                throw Problem.failure(problems);
            }
        } catch (SourceFault fault) {
            throw Problem.failure(List.of(SyntaxAdvice.on(fault, source)));
        }
    }

    private List<Problem> problemsOf(List<Part> plainCode) {
        if (plainCode.isEmpty()) {
            return List.of();
        }
        Compiler compiler = cell.workspace().compiler();
        Set<String> words =
                plainCode.stream().flatMap(part -> part.words().stream()).collect(Collectors.toSet());
        return compiler.check(List.of(new Unit(compiler.newUnitName())
                        .add(PlainCodeText.together(plainCode, "trial$"))
                        .addImports(cell.workspace().definitions().importsFor(words, Map.of()))))
                .reliableProblems();
    }
}
