package litmus.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.TestResult;

/** The details shown below a test's row, as lines of plain text. */
public final class ResultText {
    private ResultText() {}

    /** The reason, failures and hints, with places relative to {@code context}. Empty for a plain pass. */
    public static List<String> details(TestResult result, Location context, Palette palette) {
        List<String> lines = new ArrayList<>(Visible.lines(result.reason()));
        for (Failure failure : result.failures()) {
            if (!lines.isEmpty()) {
                lines.add("");
            }
            lines.addAll(FailureText.of(failure, context, palette));
        }
        omitted(result).ifPresent(text -> lines.addAll(List.of("", text)));
        for (String hint : result.hints()) {
            lines.addAll(Visible.lines("HINT: " + hint));
        }
        return lines;
    }

    /** What the test printed, behind a bar so that it cannot pass for part of the report. */
    public static List<String> output(TestResult result, Palette palette) {
        List<String> lines = new ArrayList<>();
        for (String line : Visible.lines(result.output())) {
            if (lines.isEmpty()) {
                lines.add(palette.faint("output:"));
            }
            lines.add(palette.faint("|") + (line.isEmpty() ? "" : " " + line));
        }
        return lines;
    }

    /** Says how many failures were counted and not kept, if any were. */
    public static Optional<String> omitted(TestResult result) {
        long count = result.omittedFailures();
        return count == 0 || result.failures().isEmpty()
                ? Optional.empty()
                : Optional.of("and " + count + (count == 1 ? " more failure" : " more failures"));
    }
}
