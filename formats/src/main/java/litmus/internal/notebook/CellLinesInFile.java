package litmus.internal.notebook;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Says on which line of an {@code .ipynb} file each line of a cell stands, for tools that know only files. */
public final class CellLinesInFile {
    private CellLinesInFile() {}

    /**
     * By the number of a cell, the lines of the file that hold its own. Where the file does not give each a line, as Jupyter
     * does, they are counted through the code cells.
     */
    public static Map<Integer, List<Integer>> of(Path file) throws IOException {
        List<NotebookCell> cells = Notebook.read(file).cells().stream()
                .filter(cell -> cell.number() > 0)
                .toList();
        Map<Integer, List<Integer>> byIndex = sourceLines(file);
        boolean isOnePerLine = cells.stream()
                        .allMatch(cell -> byIndex.getOrDefault(cell.index(), List.of()).stream()
                                        .distinct()
                                        .count()
                                == cell.source().lines().count())
                && byIndex.values().stream().flatMap(List::stream).distinct().count()
                        == byIndex.values().stream().mapToLong(List::size).sum();
        Map<Integer, List<Integer>> byNumber = new HashMap<>();
        int next = 1;
        for (NotebookCell cell : cells) {
            int end = next + (int) cell.source().lines().count();
            byNumber.put(
                    cell.number(),
                    isOnePerLine
                            ? byIndex.getOrDefault(cell.index(), List.of())
                            : IntStream.range(next, end).boxed().toList());
            next = end;
        }
        return byNumber;
    }

    private static Map<Integer, List<Integer>> sourceLines(Path file) throws IOException {
        Map<Integer, List<Integer>> byIndex = new HashMap<>();
        try (JsonParser parser = Json.parserOf(TextFile.bytes(file))) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                String[] path = token == JsonToken.VALUE_STRING
                        ? parser.getParsingContext().pathAsPointer().toString().split("/", -1)
                        : new String[0];
                if (path.length > 3
                        && path[1].equals("cells")
                        && path[3].equals("source")
                        && !parser.getText().isEmpty()) {
                    byIndex.computeIfAbsent(Integer.valueOf(path[2]), key -> new ArrayList<>())
                            .add(parser.currentTokenLocation().getLineNr());
                }
            }
        }
        return byIndex;
    }
}
