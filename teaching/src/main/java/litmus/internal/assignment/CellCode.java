package litmus.internal.assignment;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import litmus.internal.session.MagicCall;
import litmus.internal.source.Part;
import litmus.internal.source.Source;
import litmus.internal.source.Splitter;
import litmus.internal.source.TraceLine;
import litmus.result.Location;

/**
 * The Java of a cell, split into parts without running anything.
 *
 * @param source the cell's text, in which the line of a cell magic is blank
 * @param magic the cell magic, if there is one
 * @param parts none if the magic's body is not Java, and one if it is the body of a named test
 */
public record CellCode(Source source, Optional<MagicCall> magic, List<Part> parts) {
    /** Throws {@link SourceFault} if a bracket, quote or comment is unbalanced. */
    public static CellCode of(String text, Location start, Predicate<String> isDefined) {
        Source source = new Source(text, start);
        List<Part> parts = Splitter.split(source, isDefined);
        Optional<MagicCall> magic = parts.stream()
                .flatMap(part -> part.magic().stream())
                .filter(call -> call.name().startsWith("%%"))
                .findFirst();
        if (magic.isEmpty()) {
            return new CellCode(source, magic, parts);
        }
        int from = parts.get(0).code().start();
        int to = (text + "\n").indexOf('\n', from);
        Source body = new Source(text.substring(0, from) + " ".repeat(to - from) + text.substring(to), start);
        CellCode bare = new CellCode(body, magic, List.of());
        if (bare.isOneTest()) {
            return new CellCode(body, magic, Splitter.body(body).stream().toList());
        }
        return bare.isJava() || bare.writesJava() ? new CellCode(body, magic, Splitter.split(body, isDefined)) : bare;
    }

    /** The index of the line of a cell magic, or -1. One may follow {@code %%trace}. */
    static int magicLine(List<String> lines) {
        int line = (int) lines.stream()
                .takeWhile(text -> text.isBlank() || text.strip().startsWith("//"))
                .count();
        if (line == lines.size() || !lines.get(line).strip().startsWith("%%")) {
            return -1;
        }
        boolean isTraceLine =
                TraceLine.in(new Source(lines.get(line), Location.UNKNOWN)).isPresent();
        return isTraceLine ? line + 1 + magicLine(lines.subList(line + 1, lines.size())) : line;
    }

    public boolean hasMagic(String name) {
        return magic.filter(call -> call.name().equalsIgnoreCase(name)).isPresent();
    }

    /** Whether the session evaluates the parts. */
    public boolean isJava() {
        return magic.isEmpty() || hasMagic("%%test") || hasMagic("%%time");
    }

    /** Whether it is {@code %%test "name"}. */
    public boolean isOneTest() {
        return hasMagic("%%test") && magic.orElseThrow().arguments().matches("(--points\\s+)?\".*");
    }

    /** Whether it is {@code %%writefile} with the name of a Java file. */
    boolean writesJava() {
        return hasMagic("%%writefile") && magic.orElseThrow().arguments().matches("(?i).*\\.java\\b.*");
    }

    /** The offset at which the line with this index from 0 starts. Past the last line, the text's length. */
    int startOfLine(int index) {
        int offset = 0;
        for (int line = 0; line < index; line++) {
            offset = source.text().indexOf('\n', offset) + 1;
            if (offset == 0) {
                return source.text().length();
            }
        }
        return offset;
    }

    /** The index, from 0, of the line that holds this offset. */
    public int lineOf(int offset) {
        return source.locate(offset).line() - source.locate(0).line();
    }
}
