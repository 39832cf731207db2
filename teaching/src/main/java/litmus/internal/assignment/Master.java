package litmus.internal.assignment;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import litmus.internal.notebook.Notebook;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.result.LineRange;
import litmus.result.Location;
import litmus.result.TestInfo;

/** A teacher's notebook with solutions and tests, whose markers have been checked. */
public record Master(Notebook notebook, List<MarkedCell> cells) {
    public static Master read(Path file) throws UnreadableFile {
        return of(Notebook.read(file));
    }

    public static Master readInAnyLanguage(Path file) throws UnreadableFile {
        return of(Notebook.readInAnyLanguage(file));
    }

    static Master of(Notebook notebook) throws UnreadableFile {
        List<MarkedCell> cells = new ArrayList<>();
        for (NotebookCell cell : notebook.cells()) {
            cells.add(new MarkedCell(notebook.file(), cell));
        }
        return new Master(notebook, List.copyOf(cells));
    }

    /** Whether it has text that students must not see. A handout has none, though nbgrader still marks its solution cells. */
    public boolean hasAnythingToHide() {
        return cells.stream()
                .anyMatch(cell -> cell.regions().stream()
                        .anyMatch(region -> region.isMarked()
                                || !StudentCells.isPrompted(cell.cell().source())));
    }

    /** Its cells, with empty lines in place of these regions. */
    public List<NotebookCell> cellsWithout(Region.Kind kind) {
        return cells.stream()
                .map(marked -> {
                    NotebookCell cell = marked.cell();
                    return new NotebookCell(
                            cell.index(), cell.number(), marked.without(kind), cell.start(), cell.json());
                })
                .toList();
    }

    /** The code cell that holds this line. Empty for a line of another file. */
    public Optional<MarkedCell> cellAt(Location place) {
        return cells.stream()
                .filter(marked -> marked.cell().runs()
                        && new LineRange(marked.cell().start(), marked.lines().size()).contains(place))
                .findFirst();
    }

    /** For a test whose {@code [!mutate=NAME]} leads to no mutant. */
    public UnreadableFile nothingToMutate(TestInfo test) {
        return new UnreadableFile(
                notebook.file(),
                test.location() + ": \"" + test.name() + "\" is to catch faults in "
                        + test.tags().mutated().orElseThrow()
                        + ", but no cell has a method or class of that name with code to change.");
    }

    public boolean has(Region.Kind kind) {
        return cells.stream().anyMatch(cell -> cell.has(kind));
    }
}
