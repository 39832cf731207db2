package litmus.grade;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import litmus.assignment.CellCode;
import litmus.assignment.Dependencies;
import litmus.notebook.Notebook;
import litmus.notebook.NotebookCell;
import litmus.result.Location;
import litmus.session.Cell;
import litmus.session.CellError;
import litmus.source.Part;
import litmus.source.Problem;
import litmus.source.Source;
import litmus.source.SourceFault;

/**
 * The code of one submission, made ready to run before the master's tests.
 *
 * @param faults why some of its cells cannot run at all
 * @param remarks for the student, a sentence each
 * @param loadsFiles whether it runs code that is not in its own text
 */
record Work(List<Step> steps, List<CellError> faults, List<String> remarks, boolean loadsFiles) {
    private static final Pattern LOAD = Pattern.compile("(?i)(%load|/open)\\b");

    private record Read(NotebookCell cell, CellCode code, List<Part> parts) {}

    /** {@code text} gives the source to take for a cell. */
    static Work of(Notebook notebook, Function<NotebookCell, String> text, Vocabulary vocabulary) {
        List<Read> cells = new ArrayList<>();
        List<CellError> faults = new ArrayList<>();
        Set<String> declared = new HashSet<>();
        for (NotebookCell cell :
                notebook.cells().stream().filter(NotebookCell::runs).toList()) {
            String source = text.apply(cell);
            try {
                CellCode code = CellCode.of(source, cell.start(), declared::contains);
                List<Part> parts = takenFrom(code, vocabulary);
                cells.add(new Read(cell, code, parts));
                declared.addAll(Parts.names(parts));
            } catch (SourceFault fault) {
                faults.add(Problem.failure(List.of(fault.in(new Source(source, cell.start()))))
                        .error());
            }
        }
        declared.retainAll(vocabulary.reserved());
        List<Step> steps = new ArrayList<>();
        Set<String> remarks = new LinkedHashSet<>();
        for (Read read : cells) {
            if (runsWhole(read.code())) {
                steps.add(step(read, text.apply(read.cell()), read.cell().start(), steps.size()));
            }
            for (List<Part> run : Parts.runs(read.parts())) {
                String code = Parts.join(run, part -> Renaming.apply(restored(part, vocabulary, remarks), declared));
                steps.add(step(read, code, run.get(0).location(), steps.size()));
            }
        }
        boolean loadsFiles =
                steps.stream().anyMatch(step -> LOAD.matcher(step.cell().text()).find());
        return new Work(steps, faults, List.copyOf(remarks), loadsFiles);
    }

    private static List<Part> takenFrom(CellCode code, Vocabulary vocabulary) {
        if (code.hasMagic("%%test")) {
            return code.parts().stream()
                    .filter(part ->
                            vocabulary.solvesInTestCells() && (Parts.declares(part) || part.kind() == Part.Kind.IMPORT))
                    .toList();
        }
        return code.parts().stream()
                .filter(part -> code.isJava() && part.kind() != Part.Kind.TEST && !Exam.isIdle(part))
                .filter(part -> part.magic().filter(Dependencies::addsLibraries).isEmpty())
                .toList();
    }

    /** A cell such as {@code %%writefile} or {@code %%bash}. */
    private static boolean runsWhole(CellCode code) {
        return !code.isJava()
                && !code.hasMagic("%%tspec")
                && code.magic().filter(Dependencies::addsLibraries).isEmpty();
    }

    private static Part restored(Part part, Vocabulary vocabulary, Set<String> remarks) {
        Part given = part.kind() == Part.Kind.TYPE ? vocabulary.givenTypes().get(part.name()) : null;
        if (given == null || GivenType.isKept(given, part, vocabulary.tested())) {
            return part;
        }
        remarks.add(part.name() + " was changed in " + part.location().sourceName()
                + ". The tests rely on it, so it was graded as it was given.");
        return given;
    }

    private static Step step(Read read, String text, Location start, int number) {
        return new Step(
                new Cell(text, start, Optional.of("student-" + number)),
                read.cell().index(),
                false,
                Set.of());
    }
}
