package litmus.internal.notebook;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A {@code .jsh} or {@code .java} file, which is one cell. */
final class SingleCellScript implements Notebook {
    /**
     * Matches what a file may hold and a cell may not: a {@code #!} line, a package declaration and a final
     * {@code /exit}.
     */
    private static final Pattern FILE_ONLY = Pattern.compile(
            "\\A#!.*|\\A((?:\\s|//.*|/\\*(?s:.*?)\\*/)*+)package[ \\t]+[\\p{L}\\p{N}_$. \\t]+;|(?m:^)[ \\t]*/exit\\b.*\\s*\\z");

    private final Path file;
    private final String text;
    private final List<NotebookCell> cells;

    SingleCellScript(Path file, String text) throws UnreadableFile {
        this.file = file;
        this.text = text;
        CellListBuilder builder = new CellListBuilder(file);
        builder.add(
                Ipynb.codeCell(FILE_ONLY
                        .matcher(TextFile.withLf(TextFile.withoutByteOrderMark(text)))
                        .replaceAll("$1")),
                1);
        cells = builder.toList();
    }

    @Override
    public Path file() {
        return file;
    }

    @Override
    public List<NotebookCell> cells() {
        return cells;
    }

    @Override
    public Optional<String> language() {
        return Optional.empty();
    }

    @Override
    public ObjectNode toJson() {
        return Ipynb.of(List.of(cells.get(0).json()));
    }

    @Override
    public String textWith(Map<Integer, String> sources) {
        return sources.getOrDefault(0, text);
    }
}
