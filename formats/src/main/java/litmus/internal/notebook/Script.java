package litmus.internal.notebook;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A {@code .jsh} or {@code .java} file, which is one cell. */
final class Script implements Notebook {
    /** What only a file may hold: a first line for the shell, a package, and the command that ends jshell. */
    private static final Pattern FILE_ONLY = Pattern.compile(
            "\\A#!.*|\\A((?:\\s|//.*|/\\*(?s:.*?)\\*/)*+)package[ \\t]+[\\p{L}\\p{N}_$. \\t]+;|(?m:^)[ \\t]*/exit\\b.*\\s*\\z");

    private final Path file;
    private final String text;
    private final List<NotebookCell> cells;

    Script(Path file, String text) throws UnreadableFile {
        this.file = file;
        this.text = text;
        Cells read = new Cells(file);
        read.add(
                Ipynb.codeCell(FILE_ONLY
                        .matcher(TextFile.withLf(TextFile.withoutMark(text)))
                        .replaceAll("$1")),
                1);
        cells = read.toList();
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
