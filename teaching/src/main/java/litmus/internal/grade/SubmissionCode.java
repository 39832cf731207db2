package litmus.internal.grade;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import litmus.internal.assignment.CellCode;
import litmus.internal.assignment.LibraryMagics;
import litmus.internal.notebook.Notebook;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.session.Cell;
import litmus.internal.source.Part;
import litmus.internal.source.Problem;
import litmus.internal.source.Source;
import litmus.internal.source.SourceFault;
import litmus.result.Location;
import litmus.session.CellError;

/**
 * The code of one submission, made ready to run before the master's tests.
 *
 * @param faults why some of its cells cannot run at all
 * @param remarks for the student, a sentence each
 * @param loadsFiles whether it runs code that is not in its own text
 */
record SubmissionCode(List<GradingStep> steps, List<CellError> faults, List<String> remarks, boolean loadsFiles) {
    private static final Pattern LOAD = Pattern.compile("(?i)(%load|/open)\\b");

    private record Read(NotebookCell cell, CellCode code) {}

    /** {@code text} gives the source to take for a cell. */
    static SubmissionCode of(Notebook notebook, Function<NotebookCell, String> text, ReservedNames reservedNames) {
        List<Read> cells = new ArrayList<>();
        List<CellError> faults = new ArrayList<>();
        Set<String> declared = new HashSet<>();
        for (NotebookCell cell :
                notebook.cells().stream().filter(NotebookCell::runs).toList()) {
            String source = text.apply(cell);
            try {
                CellCode code = CellCode.of(source, cell.start(), declared::contains);
                cells.add(new Read(cell, code));
                declared.addAll(Parts.names(code.parts()));
            } catch (SourceFault fault) {
                faults.add(Problem.failure(List.of(fault.in(new Source(source, cell.start()))))
                        .error());
            }
        }
        Set<Part> taken = taken(cells, reservedNames);
        Renaming renaming = new Renaming(
                cells.stream()
                        .flatMap(read -> read.code().parts().stream())
                        .filter(taken::contains)
                        .toList(),
                reservedNames.reserved());
        List<GradingStep> steps = new ArrayList<>();
        Set<String> remarks = new LinkedHashSet<>();
        for (Read read : cells) {
            if (runsWhole(read.code())) {
                steps.add(step(read, text.apply(read.cell()), read.cell().start(), steps.size()));
            }
            for (List<Part> run : Parts.runs(
                    read.code().parts().stream().filter(taken::contains).toList())) {
                String code = Parts.join(run, part -> renaming.apply(restored(part, reservedNames, remarks)));
                steps.add(step(read, code, run.get(0).location(), steps.size()));
            }
        }
        boolean loadsFiles =
                steps.stream().anyMatch(step -> LOAD.matcher(step.cell().text()).find());
        return new SubmissionCode(steps, faults, List.copyOf(remarks), loadsFiles);
    }

    /** The plain code, and of the test cells what that needs to run as it did in the student's notebook. */
    private static Set<Part> taken(List<Read> cells, ReservedNames reservedNames) {
        List<Part> plain = new ArrayList<>();
        List<Part> amongTests = new ArrayList<>();
        for (Read read : cells) {
            for (Part part : read.code().isJava() ? read.code().parts() : List.<Part>of()) {
                if (part.kind() == Part.Kind.IMPORT || (!read.code().hasMagic("%%test") && isPlain(part))) {
                    plain.add(part);
                } else if (Parts.declares(part)) {
                    amongTests.add(part);
                }
            }
        }
        Set<String> barred = Parts.names(plain);
        barred.addAll(reservedNames.barred());
        amongTests.removeIf(part -> !Collections.disjoint(Parts.names(List.of(part)), barred));
        amongTests.stream()
                .filter(part -> reservedNames.solvesInTestCells()
                        && !reservedNames.helpers().contains(part.name()))
                .forEach(plain::add);
        // A helper that is taken runs twice, which a test may notice.
        Set<Part> taken = Parts.reached(plain, amongTests, Parts::outsideNames);
        taken.addAll(plain);
        return taken;
    }

    private static boolean isPlain(Part part) {
        return part.kind() != Part.Kind.TEST
                && !MasterTests.isIdle(part)
                && part.magic().filter(LibraryMagics::addsLibraries).isEmpty();
    }

    /** A cell such as {@code %%writefile} or {@code %%bash}. */
    private static boolean runsWhole(CellCode code) {
        return !code.isJava()
                && !code.hasMagic("%%tspec")
                && code.magic().filter(LibraryMagics::addsLibraries).isEmpty();
    }

    private static Part restored(Part part, ReservedNames reservedNames, Set<String> remarks) {
        Part given = part.kind() == Part.Kind.TYPE ? reservedNames.givenTypes().get(part.name()) : null;
        if (given == null || GivenType.isKept(given, part, reservedNames.tested())) {
            return part;
        }
        remarks.add(part.name() + " was changed in " + part.location().sourceName()
                + ". The tests rely on it, so it was graded as it was given.");
        return given;
    }

    private static GradingStep step(Read read, String text, Location start, int number) {
        return new GradingStep(
                new Cell(text, start, Optional.of("student-" + number)),
                read.cell().index(),
                false,
                Set.of());
    }
}
