package litmus.internal.notebook;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import litmus.result.Location;

/** Numbers a file's cells as they are read, and holds them to the size limit. */
final class CellListBuilder {
    private static final int LIMIT = 10 * TextFile.MEGABYTE;

    private final Path file;
    private final List<NotebookCell> cells = new ArrayList<>();
    private int numbered;

    CellListBuilder(Path file) {
        this.file = file;
    }

    /** Adds a cell whose lines count from its own start, and returns its index. */
    int add(ObjectNode json) throws UnreadableFile {
        return add(json, number -> Location.inCell(number, 1));
    }

    /** Adds a cell that starts at this line of the file, and returns its index. */
    int add(ObjectNode json, int line) throws UnreadableFile {
        return add(json, number -> Location.inFile(String.valueOf(file.getFileName()), line));
    }

    private int add(ObjectNode json, IntFunction<Location> start) throws UnreadableFile {
        String source = TextFile.withLf(TextFile.withoutByteOrderMark(Ipynb.text(json.path("source"))));
        boolean counts = json.path("cell_type").asText().equals("code") && !source.isBlank();
        int number = counts ? ++numbered : 0;
        if (counts && source.length() > LIMIT) {
            throw new UnreadableFile(
                    file, "cell " + number + " is larger than the limit of 10 MB. Move its data to a file.");
        }
        cells.add(new NotebookCell(cells.size(), number, source, start.apply(number), json));
        return cells.size() - 1;
    }

    List<NotebookCell> toList() {
        return List.copyOf(cells);
    }
}
