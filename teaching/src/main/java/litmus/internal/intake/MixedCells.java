package litmus.internal.intake;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import litmus.internal.notebook.NotebookCell;

/** Joins a notebook and the {@code .java} files that belong to it. The files are not in the sandbox, so they become cells. */
final class MixedCells {
    private MixedCells() {}

    /** Matches a line that loads this file, from any folder. */
    static Pattern loadOf(Upload file) {
        // Canvas calls a second upload Tree-1.java.
        String name = file.ownName().replaceFirst("(-\\d+| \\(\\d+\\))(?=\\.java$)", "");
        return Pattern.compile("(?m)^\\h*(%load|/open)\\h+[\"']?(.*[/\\\\])?" + Pattern.quote(name) + "[\"']?\\h*$");
    }

    /** The files' cells go before the first cell that loads one, or else at the end. */
    static List<NotebookCell> of(List<NotebookCell> notebook, List<Upload> files, List<NotebookCell> cellsOfFiles) {
        List<NotebookCell> cells = new ArrayList<>();
        int place = notebook.size();
        for (NotebookCell cell : notebook) {
            String source = cell.source();
            for (Upload file : cell.runs() ? files : List.<Upload>of()) {
                source = loadOf(file).matcher(source).replaceAll("");
            }
            place = source.equals(cell.source()) ? place : Math.min(place, cells.size());
            cells.add(new NotebookCell(cell.index(), cell.number(), source, cell.start(), cell.json()));
        }
        cells.addAll(
                place,
                cellsOfFiles.stream()
                        .map(cell -> new NotebookCell(
                                notebook.size() + cell.index(),
                                cell.number(),
                                cell.source(),
                                cell.start(),
                                cell.json()))
                        .toList());
        return cells;
    }
}
