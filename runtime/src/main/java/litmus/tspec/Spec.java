package litmus.tspec;

import java.util.List;
import litmus.result.Location;
import litmus.result.TestInfo;

/** A parsed {@code .tspec} file or {@code %%tspec} cell. Immutable. {@link SpecRunner} runs it. */
public final class Spec {
    private final Bytes source;
    private final Location start;
    private final List<Directive> directives;
    private final List<Scenario> scenarios;

    private Spec(Bytes source, Location start) throws SpecException {
        Problems problems = new Problems(start);
        Lexer lexer = new Lexer(source, problems);
        this.source = source;
        this.start = start;
        this.directives = lexer.read();
        this.scenarios = lexer.lostDirective() ? List.of() : new Parser(start, problems).parse(directives);
        problems.throwIfAny();
    }

    /**
     * Parses a file's bytes, which need not be text.
     *
     * @param start where the first line is; every position is counted from here
     */
    public static Spec parse(byte[] source, Location start) throws SpecException {
        return new Spec(Bytes.of(source), start);
    }

    /** Parses a cell. Its counts are of UTF-8 bytes, and its last line counts as ended, since editors drop that end. */
    public static Spec parse(String cell, Location start) throws SpecException {
        return new Spec(ended(cell), start);
    }

    /** The same source with every wrong or missing count rewritten. Other mistakes stay. */
    public static byte[] fixCounts(byte[] source) {
        Problems problems = new Problems(Location.UNKNOWN);
        Bytes bytes = Bytes.of(source);
        new Lexer(bytes, problems).read();
        return Edit.apply(bytes, problems.fixes()).array();
    }

    /** As {@link #fixCounts(byte[])}, for a cell. */
    public static String fixCounts(String cell) {
        Bytes fixed = Bytes.of(fixCounts(ended(cell).array()));
        return (cell.endsWith("\n") ? fixed : fixed.withoutNewline()).text();
    }

    private static Bytes ended(String cell) {
        return Bytes.utf8(cell.endsWith("\n") ? cell : cell + "\n");
    }

    public List<TestInfo> tests() {
        return scenarios.stream().map(Scenario::info).toList();
    }

    /** The spec in its plainest form: LF line ends, and no comments or blank lines between directives. */
    public byte[] print() {
        StringBuilder printed = new StringBuilder();
        directives.forEach(directive -> printed.append(directive.print().octets()));
        return new Bytes(printed.toString()).array();
    }

    Bytes source() {
        return source;
    }

    List<Scenario> scenarios() {
        return scenarios;
    }

    Location locate(Directive directive) {
        return start.plusLines(directive.place().line());
    }
}
