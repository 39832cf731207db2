package litmus.internal.grade;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import litmus.internal.assignment.MarkedCell;
import litmus.internal.assignment.NbgraderRole;
import litmus.internal.assignment.Region;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.source.Part;

/** Deals with a student's copies of nbgrader's graded and read-only cells, whose text is not theirs to choose. */
final class NbgraderCopies {
    /** By the id and by the code of each such cell of the master. */
    private final Map<Object, Original> originals = new HashMap<>();

    /** {@code source} is what runs among the student's code in place of a read-only cell. */
    private record Original(NbgraderRole role, String source) {}

    NbgraderCopies(List<MasterCell> cells, PartOwners owners) {
        for (MasterCell cell : cells) {
            MarkedCell marked = cell.marked();
            if ((marked.role() == NbgraderRole.TESTS || marked.role() == NbgraderRole.LOCKED)
                    && !marked.has(Region.Kind.SOLUTION)) {
                Original original = new Original(marked.role(), withoutMastersStatements(cell, owners));
                originals.put(NbgraderRole.idOf(marked.cell()), original);
                originals.put(codeOf(marked.without(Region.Kind.values())), original);
            }
        }
        originals.keySet().removeAll(List.of("", List.of()));
    }

    /** Those run among the tests, and must not have their effects twice. */
    private static String withoutMastersStatements(MasterCell cell, PartOwners owners) {
        StringBuilder text = new StringBuilder(cell.marked().cell().source());
        for (Part part : cell.code().parts()) {
            if (Parts.isStatement(part) && owners.of(part) == PartOwners.Owner.MASTER) {
                int start = part.code().start();
                text.replace(
                        start,
                        part.code().end(),
                        text.substring(start, part.code().end()).replaceAll("[^\n]", " "));
            }
        }
        String[] lines = text.toString().split("\n", -1);
        return IntStream.range(0, lines.length)
                .mapToObj(line -> cell.marked().touches(Region.Kind.HIDDEN_TESTS, line, line) ? "" : lines[line])
                .collect(joining("\n"));
    }

    /**
     * A graded cell becomes a cell of tests, and a read-only one is as the master has it. A cell is known by its id, or
     * failing that by its code. Of several with one id the last is the original, as in nbgrader.
     */
    List<NotebookCell> restore(List<NotebookCell> notebook) {
        List<NotebookCell> cells = new ArrayList<>(notebook);
        Set<String> seen = new HashSet<>();
        for (int at = cells.size() - 1; at >= 0 && !originals.isEmpty(); at--) {
            NotebookCell cell = cells.get(at);
            String id = NbgraderRole.idOf(cell);
            Original original = originals.get(originals.containsKey(id) && seen.add(id) ? id : codeOf(cell.source()));
            if (original == null || !cell.runs()) {
                continue;
            }
            if (original.role() == NbgraderRole.LOCKED) {
                cells.set(
                        at,
                        new NotebookCell(cell.index(), cell.number(), original.source(), cell.start(), cell.json()));
            } else if (!cell.source().matches("(?s)(\\s*+//[^\\n]*+)*+\\s*+%%.*")) {
                cells.set(
                        at,
                        new NotebookCell(
                                cell.index(),
                                cell.number(),
                                "%%test\n" + cell.source(),
                                cell.start().plusLines(-1),
                                cell.json()));
            }
        }
        return cells;
    }

    static List<String> codeOf(String source) {
        return source.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("//"))
                .toList();
    }
}
