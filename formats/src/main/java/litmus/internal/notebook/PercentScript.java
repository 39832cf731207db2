package litmus.internal.notebook;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A script in Jupytext's percent format: {@code // %%} starts a cell, and magics and prose stand in comments. */
final class PercentScript implements Notebook {
    private static final Pattern MARKER = Pattern.compile("(?m)^[ \\t]*//[ \\t]?%%+(?:[ \\t](.*))?$");
    private static final Pattern HEADER = Pattern.compile("\\A(?:#!.*\\R)?// ---\\R(?://.*\\R)*?// ---(?:\\R|\\z)");
    private static final Pattern PROSE = Pattern.compile("\\[(markdown|md|raw)]");
    private static final Pattern LANGUAGE = Pattern.compile("\\blanguage=\"(\\w+)\"");
    /** A text block may hold what looks like a magic. */
    private static final Pattern COMMENTED_MAGIC =
            Pattern.compile("\"\"\"(?s:.*?)\"\"\"|(?m:^)([ \\t]*)// ?(?=(?:// ?)*%{1,3}[A-Za-z])");

    private static final Pattern MAGIC =
            Pattern.compile("\"\"\"(?s:.*?)\"\"\"|(?m:^)([ \\t]*)(?=(?:// ?)*%{1,3}[A-Za-z])");

    private final Path file;
    private final String text;
    private final String header;
    private final List<NotebookCell> cells;
    /** Where the source of each code cell starts and ends in the text, by the cell's index. */
    private final Map<Integer, int[]> spans = new HashMap<>();

    private int line = 1;
    private int counted;

    PercentScript(Path file, String text) throws UnreadableFile {
        this.file = file;
        this.text = text;
        int mark = text.length() - TextFile.withoutByteOrderMark(text).length();
        Matcher front = HEADER.matcher(text).region(mark, text.length());
        header = front.lookingAt() ? front.group() : "";
        if (header.matches("(?s).*format_name: *light.*")) {
            throw new UnreadableFile(
                    file,
                    "Jupytext's light format does not mark its cells. Convert the file with: jupytext --to java:percent");
        }
        CellListBuilder builder = new CellListBuilder(file);
        int start = mark + header.length();
        String options = "";
        for (Matcher marker = MARKER.matcher(text).region(start, text.length()); marker.find(); ) {
            add(builder, options, start, marker.start());
            options = requireNonNullElse(marker.group(1), "");
            start = Math.min(text.length(), marker.end() + (text.startsWith("\r\n", marker.end()) ? 2 : 1));
        }
        add(builder, options, start, text.length());
        cells = builder.toList();
    }

    static boolean isPercentScript(String text) {
        String plain = TextFile.withoutByteOrderMark(text);
        Matcher header = HEADER.matcher(plain);
        return (plain.contains("%%") && MARKER.matcher(plain).find())
                || (header.lookingAt() && header.group().contains("jupyte"));
    }

    private void add(CellListBuilder builder, String options, int start, int end) throws UnreadableFile {
        String raw = text.substring(start, end).stripTrailing();
        line += (int) text.substring(counted, start).lines().count();
        counted = start;
        if (raw.isEmpty()) {
            return;
        }
        String source = TextFile.withLf(raw);
        Matcher language = LANGUAGE.matcher(options);
        FenceInfo info =
                new FenceInfo(language.find() ? language.group(1).toLowerCase(Locale.ROOT) : "java", " " + options);
        if (PROSE.matcher(options).find() || !info.isActive()) {
            builder.add(Ipynb.markdownCell(uncommented(source)), line);
        } else if (!info.language().equals("java")) {
            builder.add(info.toCell(info.magicLine() + "\n" + uncommented(source)), line - 1);
        } else {
            String code = COMMENTED_MAGIC.matcher(source).replaceAll(found -> found.group(1) == null ? "$0" : "$1");
            spans.put(builder.add(info.toCell(code), line), new int[] {start, start + raw.length()});
        }
    }

    private static String uncommented(String source) {
        return source.replaceAll("(?m)^// ?", "");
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
        return MarkdownNotebook.languageIn(uncommented(header));
    }

    @Override
    public ObjectNode toJson() {
        return Ipynb.of(cells.stream().map(NotebookCell::json).toList());
    }

    @Override
    public String textWith(Map<Integer, String> sources) {
        StringBuilder changed = new StringBuilder(text);
        new TreeMap<>(sources).descendingMap().forEach((index, source) -> {
            int[] span = requireNonNull(spans.get(index), "only a Java cell can be replaced");
            String commented = MAGIC.matcher(source).replaceAll(found -> found.group(1) == null ? "$0" : "$1// ");
            changed.replace(span[0], span[1], text.contains("\r\n") ? commented.replace("\n", "\r\n") : commented);
        });
        return changed.toString();
    }
}
