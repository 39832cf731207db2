package litmus.internal.tspec;

import java.util.List;
import litmus.internal.tspec.syntax.Bytes;
import litmus.internal.tspec.syntax.Directive;
import litmus.internal.tspec.syntax.ParsedSpec;
import litmus.internal.tspec.syntax.Scenario;
import litmus.result.Location;
import litmus.result.TestInfo;

/** A parsed {@code .tspec} file or {@code %%tspec} cell. Immutable. {@link SpecRunner} runs it. */
public final class Spec {
    private final ParsedSpec parsed;
    private final Location start;

    private Spec(Bytes source, Location start) throws SpecException {
        this.parsed = ParsedSpec.of(source, start);
        this.start = start;
        if (!parsed.problems().isEmpty()) {
            throw new SpecException(parsed.problems());
        }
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
        ParsedSpec parsed = ParsedSpec.of(Bytes.of(source), Location.UNKNOWN);
        return parsed.edited(parsed.countFixes()).array();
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
        return scenarios().stream().map(Scenario::info).toList();
    }

    ParsedSpec parsed() {
        return parsed;
    }

    List<Scenario> scenarios() {
        return parsed.scenarios();
    }

    Location locate(Directive directive) {
        return start.plusLines(directive.span().line());
    }
}
