package litmus.internal.assignment;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.source.Problem;
import litmus.internal.source.Source;
import litmus.internal.source.SourceFault;
import litmus.result.Location;

/** The text of each of a master's cells as students get it. */
final class StudentCells {
    private static final String ANSWER = "YOUR ANSWER HERE";
    private static final String ONLY_HIDDEN = "// Hidden tests run here when your work is graded.";
    private static final String PLAIN_THROW = "throw new UnsupportedOperationException(\"not written yet\");";

    private final DeclarationStubs declarations;
    private boolean foundMoreNames;

    private StudentCells(DeclarationStubs declarations) {
        this.declarations = declarations;
    }

    /**
     * The cells that differ from the master's, by their index. A solution's declaration gets a stub only if other code
     * names it. A stub may name further types, so the cells are written again until no new name turns up.
     */
    static Map<Integer, String> of(Master master, Map<String, String> variableTypes) throws UnreadableFile {
        NeededNames needed = new NeededNames();
        ConstructorCalls constructorCalls = new ConstructorCalls();
        for (MarkedCell cell : master.cells()) {
            if (cell.cell().isCode()) {
                CellCode code = wholeCodeOf(cell.cell());
                needed.add(cell, code);
                code.parts().forEach(constructorCalls::add);
            }
        }
        StudentCells cells = new StudentCells(new DeclarationStubs(needed, constructorCalls, variableTypes));
        Map<Integer, String> sources = new TreeMap<>();
        do {
            cells.foundMoreNames = false;
            for (MarkedCell cell : master.cells()) {
                if (!cell.regions().isEmpty()) {
                    sources.put(cell.cell().index(), cells.write(cell));
                }
            }
        } while (cells.foundMoreNames);
        return sources;
    }

    /** A cell that cannot be split, which may be there to show that, counts as text. */
    static CellCode wholeCodeOf(NotebookCell cell) {
        try {
            return CellCode.of(cell.source(), startOf(cell), name -> false);
        } catch (SourceFault unbalanced) {
            return new CellCode(new Source(cell.source(), startOf(cell)), Optional.empty(), List.of());
        }
    }

    private static Location startOf(NotebookCell cell) {
        return Location.inCell(cell.index() + 1, 1);
    }

    /** Whether it asks for the student's code or answer, as every cleared solution does. */
    static boolean isPrompted(String source) {
        return source.contains(ANSWER) || source.contains("YOUR CODE HERE");
    }

    private String write(MarkedCell cell) throws UnreadableFile {
        Optional<CellCode> code = codeOf(cell);
        List<String> lines = new ArrayList<>();
        int next = 0;
        for (Region region : cell.regions()) {
            int first = region.isMarked() ? region.begin() : region.begin() + 1;
            if (first >= next) {
                lines.addAll(cell.lines().subList(next, first));
                if (region.kind() == Region.Kind.SOLUTION) {
                    String indent = region.isMarked() ? cell.lines().get(first).replaceFirst("\\S.*", "") : "";
                    List<String> stub = stub(cell, code, region);
                    foundMoreNames |= code.isPresent() && declarations.needed().addStub(stub);
                    stub.forEach(line -> lines.add(line.isEmpty() ? "" : indent + line));
                }
                next = Math.min(region.end() + 1, cell.lines().size());
            }
        }
        lines.addAll(cell.lines().subList(next, cell.lines().size()));
        boolean isEmptied = !cell.has(Region.Kind.SOLUTION)
                && cell.cell().isCode()
                && lines.stream().allMatch(line -> line.matches("\\s*((%%t|//|#|:test\\b).*)?"));
        return isEmptied ? ONLY_HIDDEN : String.join("\n", lines).stripTrailing();
    }

    private static Optional<CellCode> codeOf(MarkedCell cell) throws UnreadableFile {
        if (!cell.cell().isCode() || !cell.has(Region.Kind.SOLUTION)) {
            return Optional.empty();
        }
        String text = cell.without(Region.Kind.HIDDEN_TESTS, Region.Kind.MARK_SCHEME);
        try {
            return Optional.of(CellCode.of(text, startOf(cell.cell()), name -> false));
        } catch (SourceFault fault) {
            Problem problem = fault.in(new Source(text, startOf(cell.cell())));
            throw cell.errorAt(problem.location().line() - 1, problem.message());
        }
    }

    private List<String> stub(MarkedCell cell, Optional<CellCode> code, Region region) throws UnreadableFile {
        if (code.isEmpty()) {
            return List.of(ANSWER);
        }
        if (code.get().isJava()) {
            return SolutionStub.of(code.get(), region, declarations);
        }
        if (!code.get().writesJava()) {
            return List.of(code.get().hasMagic("%%writefile") ? ANSWER : "# YOUR CODE HERE");
        }
        // Such a file is compiled without Litmus.
        List<String> lines = SolutionStub.of(code.get(), region, declarations).stream()
                .map(line -> line.replace(StubText.THROW, PLAIN_THROW)
                        .replaceFirst("^TODO\\(\\);", "if (true) " + PLAIN_THROW))
                .toList();
        if (lines.stream().anyMatch(line -> line.contains(StubText.VALUE))) {
            throw cell.errorAt(
                    Math.max(0, region.begin()),
                    "in a file, no stub fits this solution. Put the markers around the whole body of a method.");
        }
        return lines;
    }
}
