package litmus.internal.grade;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import litmus.internal.advice.syntax.SyntaxAdvice;
import litmus.internal.assignment.CellCode;
import litmus.internal.assignment.LibraryMagics;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.source.Part;
import litmus.internal.source.Problem;
import litmus.internal.source.Source;
import litmus.internal.source.SourceFault;
import litmus.internal.source.Splitter;
import litmus.session.CellError;

/** Chooses the parts of a submission that run: its plain code, and what of its test cells is no test. */
final class StudentParts {

    private final Map<Part, NotebookCell> cells = new LinkedHashMap<>();
    private final List<Part> plain = new ArrayList<>();
    private final Set<Part> inTestCells = new LinkedHashSet<>();
    private final List<CellError> faults = new ArrayList<>();
    private final ReservedNames reservedNames;

    private StudentParts(ReservedNames reservedNames) {
        this.reservedNames = reservedNames;
    }

    /** {@code text} gives the source to take for a cell. */
    static StudentParts of(
            List<NotebookCell> notebook, Function<NotebookCell, String> text, ReservedNames reservedNames) {
        StudentParts student = new StudentParts(reservedNames);
        Set<String> declared = new HashSet<>();
        for (NotebookCell cell : notebook.stream().filter(NotebookCell::runs).toList()) {
            Source source = new Source(text.apply(cell), cell.start());
            try {
                CellCode code = CellCode.of(source.text(), cell.start(), declared::contains);
                if (code.isJava()) {
                    code.parts().forEach(part -> student.add(part, cell, code.hasMagic("%%test")));
                    declared.addAll(Parts.names(code.parts()));
                } else if (!code.hasMagic("%%tspec")) {
                    // A cell such as %%writefile is one part.
                    student.add(Splitter.split(source, declared::contains).get(0), cell, false);
                }
            } catch (SourceFault fault) {
                student.faults.add(
                        Problem.failure(List.of(SyntaxAdvice.on(fault, source))).error());
            }
        }
        return student;
    }

    /** Why some cells cannot run at all. */
    List<CellError> faults() {
        return faults;
    }

    /** Those that have any code, in order. */
    List<NotebookCell> cells() {
        return cells.values().stream().distinct().toList();
    }

    NotebookCell cellOf(Part part) {
        return requireNonNull(cells.get(part));
    }

    boolean isInTestCell(Part part) {
        return inTestCells.contains(part);
    }

    /** In the notebook's order. */
    List<Part> toRun() {
        Set<String> written = Parts.names(
                plain.stream().filter(part -> !Parts.holdsStub(part)).toList());
        Set<String> inPlain = Parts.names(plain);
        List<Part> roots = new ArrayList<>(plain);
        List<Part> candidates = new ArrayList<>();
        for (Part part : inTestCells.stream().filter(Parts::isDeclaration).toList()) {
            boolean isHelper = !Collections.disjoint(part.declaredNames(), reservedNames.helpers());
            boolean isNamedInMaster = !Collections.disjoint(part.declaredNames(), reservedNames.neverFromTestCells());
            // A test cell's variables are mostly the tests' own, so one replaces no finished variable of a plain cell.
            boolean yields = isHelper
                    ? isNamedInMaster || !Collections.disjoint(part.declaredNames(), inPlain)
                    : part.kind() == Part.Kind.VARIABLE && !Collections.disjoint(part.declaredNames(), written);
            if (!yields) {
                candidates.add(part);
                if (!isHelper && (isNamedInMaster || reservedNames.solvesInTestCells())) {
                    roots.add(part);
                }
            }
        }
        // Take as few as possible: the master's copy of a helper runs too, and a test may notice its effects twice.
        Set<Part> taken = Parts.reachable(roots, candidates, Parts::nonLocalNames);
        taken.addAll(roots);
        List<Part> setUp = setUpOf(taken);
        taken.addAll(setUp);
        taken.addAll(Parts.reachable(setUp, candidates, Parts::nonLocalNames));
        return cells.keySet().stream().filter(taken::contains).toList();
    }

    /** The statements of test cells that name a variable which the student has added there, and may fill it. */
    private List<Part> setUpOf(Set<Part> taken) {
        Set<String> variables = Parts.names(inTestCells.stream()
                .filter(part -> part.kind() == Part.Kind.VARIABLE && taken.contains(part))
                .toList());
        variables.removeAll(reservedNames.helpers());
        return Parts.setUpOf(variables, inTestCells);
    }

    private void add(Part part, NotebookCell cell, boolean isInTestCell) {
        cells.put(part, cell);
        if (part.kind() != Part.Kind.IMPORT && isInTestCell) {
            inTestCells.add(part);
        } else if (part.kind() != Part.Kind.TEST
                && !MasterTests.isInteractiveMagic(part)
                && part.magic().filter(LibraryMagics::addsLibraries).isEmpty()) {
            plain.add(part);
        }
    }
}
