package litmus.internal.assignment;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import litmus.internal.notebook.Notebook;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.notebook.UnreadableFile;

/** A teacher's notebook with solutions and tests, whose markers are all in order. */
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

    /** False for a handout, though its nbgrader cells are still solution cells. */
    public boolean holdsSecrets() {
        return cells.stream()
                .anyMatch(cell -> cell.regions().stream()
                        .anyMatch(region -> region.isMarked()
                                || !StudentCells.isPrompted(cell.cell().source())));
    }

    public boolean has(Region.Kind kind) {
        return cells.stream().anyMatch(cell -> cell.has(kind));
    }
}
