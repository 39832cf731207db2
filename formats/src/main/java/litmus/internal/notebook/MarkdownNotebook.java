package litmus.internal.notebook;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import litmus.result.Location;

/** A Markdown file, in which fences marked {@code java} or {@code tspec} are cells and the rest is prose. */
final class MarkdownNotebook implements Notebook {
    private static final Pattern LINE = Pattern.compile("[^\r\n]*+(?:\r\n|[\r\n])|[^\r\n]++");
    private static final Pattern LANGUAGE =
            Pattern.compile("(?m)^\\s*kernelspec:\\s*$(?s:.*?)^\\s+language:\\s*[\"']?([^\\s\"']+)");
    private static final Pattern YAML_KEY = Pattern.compile("\\s*[\\w-]+:(\\s(?s:.*))?");

    private static final Pattern JUPYTEXT_KEY = Pattern.compile("(?m)^(jupyter|jupytext|kernelspec):");

    private final Path file;
    private final String mark;
    private final List<String> lines;
    private final int frontMatterLines;
    private final Map<Integer, Fence> fences = new LinkedHashMap<>();
    /** By the index of the cell above each. */
    private final Map<Integer, Fence> outputs = new HashMap<>();

    private final List<NotebookCell> cells;

    MarkdownNotebook(Path file, String text) throws UnreadableFile {
        this.file = file;
        mark = text.startsWith(TextFile.BYTE_ORDER_MARK) ? TextFile.BYTE_ORDER_MARK : "";
        lines = LINE.matcher(TextFile.withoutByteOrderMark(text))
                .results()
                .map(MatchResult::group)
                .toList();
        frontMatterLines = frontMatterLines(lines);
        CellListBuilder builder = new CellListBuilder(file);
        int next = frontMatterLines;
        int lastCell = 0;
        for (Fence fence : FenceFinder.find(
                file,
                "\n".repeat(next) + between(next, lines.size()),
                JUPYTEXT_KEY.matcher(between(0, next)).find())) {
            if (fence.info().isOutput()) {
                outputs.put(lastCell, fence);
            } else {
                addProse(builder, next, fence.opening());
                lastCell = builder.add(fence.toCell(), fence.firstLine());
                fences.put(lastCell, fence);
                next = fence.closing() + 1;
            }
        }
        addProse(builder, next, lines.size());
        cells = builder.toList();
    }

    /** A first line of dashes may also be a rule, so front matter must start with a key and hold no fence. */
    private static int frontMatterLines(List<String> lines) {
        if (lines.size() > 2
                && lines.get(0).strip().equals("---")
                && YAML_KEY.matcher(lines.get(1)).matches()) {
            for (int index = 2; index < lines.size() && !lines.get(index).matches("(?s)(```|~~~).*"); index++) {
                if (lines.get(index).matches("(---|\\.\\.\\.)\\s*")) {
                    return index + 1;
                }
            }
        }
        return 0;
    }

    private void addProse(CellListBuilder builder, int from, int to) throws UnreadableFile {
        int first = from;
        while (first < to && lines.get(first).isBlank()) {
            first++;
        }
        if (first < to) {
            // In MyST, a line of +++ only divides two cells of prose.
            builder.add(
                    Ipynb.markdownCell(TextFile.withLf(between(first, to))
                            .replaceAll("(?m)^\\+\\+\\+( .*)?$", "")
                            .stripTrailing()),
                    first + 1);
        }
    }

    private String between(int from, int to) {
        return String.join("", lines.subList(from, to));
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
        return languageIn(between(0, frontMatterLines))
                .or(() -> fences.values().stream()
                        .flatMap(fence -> fence.info().mystLanguage().stream())
                        .findFirst());
    }

    /** The language of the kernel that a header of Jupytext's names. */
    static Optional<String> languageIn(String yaml) {
        return LANGUAGE.matcher(yaml).results().map(found -> found.group(1)).findFirst();
    }

    @Override
    public ObjectNode toJson() {
        return Ipynb.of(cells.stream().map(NotebookCell::json).toList());
    }

    @Override
    public Optional<OutputFence> outputOf(NotebookCell cell) {
        return Optional.ofNullable(outputs.get(cell.index()))
                .filter(fence -> cell.runs())
                .map(fence -> new OutputFence(
                        cell, fence.body(), Location.inFile(cell.start().file(), fence.opening() + 1)));
    }

    @Override
    public String textWith(Map<Integer, String> sources) {
        return textWith(sources, Map.of());
    }

    @Override
    public String textWith(Map<Integer, String> sources, Map<OutputFence, String> newOutputs) {
        Map<Fence, String> bodies = new TreeMap<>(Comparator.comparingInt(Fence::opening));
        sources.forEach((index, source) -> bodies.put(
                Objects.requireNonNull(fences.get(index), "only a code cell can be replaced"),
                source.isEmpty() ? "" : source + "\n"));
        newOutputs.forEach((output, body) ->
                bodies.put(Objects.requireNonNull(outputs.get(output.cell().index())), body));
        StringBuilder text = new StringBuilder(mark);
        int next = 0;
        for (Map.Entry<Fence, String> body : bodies.entrySet()) {
            Fence fence = body.getKey();
            text.append(between(next, fence.opening())).append(fence.textWith(body.getValue(), lines));
            next = fence.closing() + 1;
        }
        return text.append(between(next, lines.size())).toString();
    }
}
