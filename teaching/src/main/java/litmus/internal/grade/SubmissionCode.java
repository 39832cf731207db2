package litmus.internal.grade;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.session.Cell;
import litmus.internal.source.Part;
import litmus.session.CellError;

/**
 * The code of one submission, made ready to run before the master's tests.
 *
 * @param faults why some of its cells cannot run at all
 * @param remarks for the student, a sentence each
 * @param loadsFiles whether it runs code that is not in its own text
 */
record SubmissionCode(
        List<NotebookCell> cells,
        List<GradingStep> steps,
        List<CellError> faults,
        List<String> remarks,
        boolean loadsFiles) {
    private static final Pattern LOAD = Pattern.compile("(?i)(%load|/open)\\b");

    /** {@code text} gives the source to take for a cell. */
    static SubmissionCode of(
            List<NotebookCell> notebook, Function<NotebookCell, String> text, ReservedNames reservedNames) {
        StudentParts student = StudentParts.of(notebook, text, reservedNames);
        return of(student, student.toRun(), reservedNames);
    }

    /** Runs these of the student's parts, in this order. */
    static SubmissionCode of(StudentParts student, List<Part> parts, ReservedNames reservedNames) {
        Renaming renaming = new Renaming(parts, reservedNames.reserved());
        List<GradingStep> steps = new ArrayList<>();
        Set<String> remarks = new LinkedHashSet<>();
        for (List<Part> neighbours : neighbours(parts, reservedNames)) {
            for (List<Part> group : Parts.groups(neighbours)) {
                Part first = group.get(0);
                boolean isWholeCell = first.magic()
                        .filter(call -> call.name().startsWith("%%"))
                        .isPresent();
                String code = isWholeCell
                        ? first.source().text().substring(first.code().start())
                        : Parts.join(group, part -> renaming.apply(givenIfChanged(part, reservedNames, remarks)));
                steps.add(new GradingStep(
                        new Cell(code, first.location(), Optional.of("student-" + steps.size())),
                        student.cellOf(first).index(),
                        false,
                        Set.of()));
            }
        }
        boolean loadsFiles =
                steps.stream().anyMatch(step -> LOAD.matcher(step.cell().text()).find());
        return new SubmissionCode(student.cells(), steps, student.faults(), List.copyOf(remarks), loadsFiles);
    }

    /** Only the code of some of its cells. */
    SubmissionCode only(List<NotebookCell> some) {
        Set<Integer> origins = some.stream().map(NotebookCell::index).collect(Collectors.toSet());
        List<GradingStep> kept =
                steps.stream().filter(step -> origins.contains(step.origin())).toList();
        return new SubmissionCode(some, kept, faults, remarks, loadsFiles);
    }

    /** Divides the parts where they do not follow one another in a cell. The master's version of a type has other lines. */
    private static List<List<Part>> neighbours(List<Part> parts, ReservedNames reservedNames) {
        List<List<Part>> runs = new ArrayList<>();
        Part last = null;
        for (Part part : parts) {
            if (last == null
                    || !last.source().equals(part.source())
                    || last.code().start() > part.code().start()
                    || !givenIfChanged(last, reservedNames, new HashSet<>()).equals(last)) {
                runs.add(new ArrayList<>());
            }
            runs.get(runs.size() - 1).add(part);
            last = part;
        }
        return runs;
    }

    /** The master's version of a given type that the student has changed, with a remark. Otherwise the part itself. */
    private static Part givenIfChanged(Part part, ReservedNames reservedNames, Set<String> remarks) {
        Part given = part.kind() == Part.Kind.TYPE ? reservedNames.givenTypes().get(part.name()) : null;
        if (given == null || GivenType.isKept(given, part, reservedNames.testWords())) {
            return part;
        }
        remarks.add(part.name() + " was changed in " + part.location().sourceName()
                + ". The tests rely on it, so it was graded as it was given.");
        return GivenType.restored(given, part, reservedNames.testWords());
    }
}
