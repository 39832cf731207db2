package litmus.internal.grade;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import litmus.internal.assignment.Master;
import litmus.internal.assignment.Region;
import litmus.internal.notebook.Ipynb;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.source.Part;

/** The plain code that the handout gives. A student who works in {@code .java} files often hands in only their own. */
final class GivenCode {
    private final List<Part> given = new ArrayList<>();
    private final Set<List<String>> spellings = new HashSet<>();
    private final Set<String> declared = new HashSet<>();
    private final ReservedNames reservedNames;

    GivenCode(Master master, ReservedNames reservedNames) throws UnreadableFile {
        this.reservedNames = reservedNames;
        List<Part> secret = new ArrayList<>();
        for (MasterCell cell : MasterTests.read(master, marked -> marked.cell().source())) {
            for (Part part : cell.code().parts()) {
                boolean isPlain =
                        !cell.code().hasMagic("%%test") && !cell.marked().cell().mayFail();
                if (Stream.of(Region.Kind.values()).anyMatch(kind -> cell.touches(kind, part))) {
                    secret.add(part);
                } else if (isPlain && (Parts.isDeclaration(part) || Parts.isStatement(part))) {
                    given.add(part);
                }
                if (isPlain || cell.touches(Region.Kind.SOLUTION, part)) {
                    declared.addAll(part.declaredNames());
                }
            }
        }
        given.forEach(part -> spellings.add(part.code().spelling()));
        Set<String> secretNames = Parts.names(secret);
        // In a master without solution markers, any of it may be a solution.
        given.removeIf(
                part -> !Collections.disjoint(part.declaredNames(), secretNames) || !master.has(Region.Kind.SOLUTION));
    }

    /** Whether the master has the same code outside its solutions. */
    boolean holds(Part part) {
        return spellings.contains(part.code().spelling());
    }

    /** Whether the master's given code or its solutions declare the name. */
    boolean declares(String name) {
        return declared.contains(name);
    }

    /** Whether the tests or the given code expect a submission to declare the name. */
    boolean expects(String name) {
        return declares(name)
                && (reservedNames.testWords().contains(name)
                        || given.stream()
                                .anyMatch(part -> Parts.isDeclaration(part)
                                        && part.words().contains(name)));
    }

    /**
     * The student's cells, with a cell for each given declaration that they need and lack. Files have no statements, so
     * they also get the given variables that the tests name, and the statements that set those up.
     */
    List<NotebookCell> addTo(List<NotebookCell> own, boolean areFiles) {
        List<Part> parts = own.stream()
                .filter(NotebookCell::runs)
                .flatMap(cell -> Parts.of(cell).stream())
                .toList();
        Set<String> present = Parts.names(parts);
        List<Part> absent = given.stream()
                .filter(part -> Parts.isDeclaration(part) && Collections.disjoint(part.declaredNames(), present))
                .toList();
        Set<Part> needed = Parts.reachable(parts, absent, Parts::nonLocalNames);
        if (areFiles) {
            absent.stream()
                    .filter(part -> part.kind() == Part.Kind.VARIABLE
                            && !Collections.disjoint(part.declaredNames(), reservedNames.testWords())
                            && Collections.disjoint(part.declaredNames(), reservedNames.helpers()))
                    .forEach(needed::add);
            needed.addAll(Parts.reachable(List.copyOf(needed), absent));
            List<Part> variables = needed.stream()
                    .filter(part -> part.kind() == Part.Kind.VARIABLE)
                    .toList();
            List<Part> declarations =
                    given.stream().filter(Parts::isDeclaration).toList();
            given.stream()
                    .filter(part -> Parts.isStatement(part)
                            && !Collections.disjoint(Parts.reachable(List.of(part), declarations), variables))
                    .forEach(needed::add);
            needed.addAll(Parts.reachable(List.copyOf(needed), absent));
        }
        List<NotebookCell> cells = new ArrayList<>(own);
        int inFront = 0;
        for (Part part : given.stream().filter(needed::contains).toList()) {
            String text = Parts.text(part);
            NotebookCell cell =
                    new NotebookCell(cells.size(), cells.size() + 1, text, part.location(), Ipynb.codeCell(text));
            cells.add(Parts.isTypeOrMethod(part) ? inFront++ : cells.size(), cell);
        }
        return cells;
    }
}
