package litmus.internal.grade;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import litmus.internal.assignment.MarkedCell;
import litmus.internal.assignment.NbgraderRole;
import litmus.internal.assignment.Region;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.source.Part;

/**
 * Where an nbgrader master goes on to change what a graded cell has checked, as when two answers are both called
 * {@code result}. The graded cells down to there must run without the student's code below them.
 *
 * @param ends the index of the last graded cell of each stage but the final one
 * @param indexes of the master's cells, by their ids, and of its graded cells also by their code
 */
record Stages(NavigableSet<Integer> ends, Map<Object, Integer> indexes) {
    static Stages of(List<MasterCell> cells, PartOwners owners) {
        NavigableSet<Integer> ends = new TreeSet<>();
        Map<Object, Integer> indexes = new HashMap<>();
        List<Part> declarations = new ArrayList<>();
        Set<Part> checked = new HashSet<>();
        int lastGraded = -1;
        for (MasterCell cell : cells) {
            MarkedCell marked = cell.marked();
            List<Part> parts = cell.code().parts();
            indexes.put(NbgraderRole.idOf(marked.cell()), marked.cell().index());
            if (marked.role() == NbgraderRole.TESTS) {
                lastGraded = marked.cell().index();
                indexes.put(codeOf(marked.without(Region.Kind.values())), lastGraded);
                checked.addAll(Parts.reachable(parts, declarations));
            }
            for (Part part : parts) {
                if (owners.of(part) != PartOwners.Owner.MASTER && changes(part, checked, declarations)) {
                    ends.add(lastGraded);
                    checked.clear();
                }
                if (owners.of(part) != PartOwners.Owner.MASTER && Parts.isDeclaration(part)) {
                    declarations.add(part);
                }
            }
        }
        indexes.keySet().removeAll(List.of("", List.of()));
        return new Stages(ends, indexes);
    }

    /** A statement that reaches a variable may change it, unless it only shows it. */
    private static boolean changes(Part part, Set<Part> checked, List<Part> declarations) {
        if (Parts.isDeclaration(part)) {
            return checked.stream()
                    .anyMatch(earlier -> part.kind() == Part.Kind.METHOD
                            ? part.signature().equals(earlier.signature())
                            : !Collections.disjoint(part.declaredNames(), earlier.declaredNames()));
        }
        return Parts.isStatement(part)
                && part.tokens().size() > 1
                && !part.code().first().matches("System|display")
                && Parts.reachable(List.of(part), declarations).stream()
                        .anyMatch(reached -> reached.kind() == Part.Kind.VARIABLE && checked.contains(reached));
    }

    /** Where the stage before the final one ends. */
    Optional<Integer> lastEnd() {
        return ends.isEmpty() ? Optional.empty() : Optional.of(ends.last());
    }

    Stages before(int end) {
        return new Stages(ends.headSet(end, false), indexes);
    }

    /** A student's cells down to their copy of this graded cell, or failing that, of one below it, and their files. */
    List<NotebookCell> above(int end, List<NotebookCell> cells) {
        return Stream.concat(
                        cells.stream().takeWhile(cell -> indexOf(cell) < end),
                        cells.stream().filter(cell -> cell.start().cell() == 0))
                .distinct()
                .toList();
    }

    private int indexOf(NotebookCell copy) {
        return indexes.getOrDefault(NbgraderRole.idOf(copy), indexes.getOrDefault(codeOf(copy.source()), -1));
    }

    private static List<String> codeOf(String source) {
        return NbgraderCopies.codeOf(source).stream()
                .filter(line -> !line.equals("%%test"))
                .toList();
    }
}
