package litmus.internal.reporter;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import litmus.internal.report.Visible;
import litmus.internal.result.CoverageReport;
import litmus.internal.result.CoveredLine;
import litmus.internal.result.CoveredSource;

/** Coverage as plain text. */
public final class CoverageText {
    private static final int NAMED_TESTS = 3;
    private static final int MAX_CODE_COLUMNS = 60;

    private CoverageText() {}

    /** The figures, and the lines that each cell or file lacks. */
    public static String summary(CoverageReport report) {
        List<String> lines = new ArrayList<>(List.of("Coverage: " + report.summary()));
        for (CoveredSource source : report.sources()) {
            String gaps = Stream.of(
                            linesIn(source, CoveredLine.State.MISSED, "missed"),
                            linesIn(source, CoveredLine.State.PARTLY, "partly covered"))
                    .filter(text -> !text.isEmpty())
                    .collect(joining("; "));
            if (!gaps.isEmpty()) {
                lines.add("  " + source.title() + ": " + gaps);
            }
        }
        lines.addAll(report.notes());
        return visible(lines);
    }

    /** The code, with a mark and the tests beside each line. */
    public static String listing(CoverageReport report) {
        List<String> lines = new ArrayList<>();
        for (CoveredSource source : report.sources()) {
            lines.add(source.title() + ": " + source.summary());
            addCode(source, lines);
            lines.add("");
        }
        lines.add("Coverage: " + report.summary());
        lines.addAll(report.notes());
        return visible(lines);
    }

    private static void addCode(CoveredSource source, List<String> lines) {
        int width = source.lines().stream()
                .mapToInt(line -> codeOf(line).length())
                .filter(length -> length <= MAX_CODE_COLUMNS)
                .max()
                .orElse(0);
        int last = 0;
        for (CoveredLine line : source.lines()) {
            if (last > 0 && line.number() > last + 1) {
                lines.add("        ...");
            }
            last = line.number();
            String note = Stream.of(line.remark(), line.testNames(NAMED_TESTS))
                    .filter(text -> !text.isEmpty())
                    .collect(joining("; "));
            String code = codeOf(line);
            lines.add((String.format(Locale.ROOT, "%s %4d  ", line.state().mark(), line.number())
                            + code
                            + (note.isEmpty() ? "" : " ".repeat(Math.max(0, width - code.length())) + "  // " + note))
                    .stripTrailing());
        }
    }

    private static String codeOf(CoveredLine line) {
        return line.text().replace("\t", "    ").stripTrailing();
    }

    /** As in {@code missed lines 3-5, 9}. A range passes over lines without code. */
    private static String linesIn(CoveredSource source, CoveredLine.State state, String word) {
        List<String> ranges = new ArrayList<>();
        int first = 0;
        for (CoveredLine line : source.lines()) {
            if (line.state() == state && first == 0) {
                first = line.number();
                ranges.add(Integer.toString(first));
            } else if (line.state() == state) {
                ranges.set(ranges.size() - 1, first + "-" + line.number());
            } else if (line.state() != CoveredLine.State.EMPTY) {
                first = 0;
            }
        }
        String all = String.join(", ", ranges);
        return all.isEmpty() ? "" : word + (all.matches("\\d+") ? " line " : " lines ") + all;
    }

    private static String visible(List<String> lines) {
        return lines.stream().map(Visible::line).collect(joining("\n"));
    }
}
