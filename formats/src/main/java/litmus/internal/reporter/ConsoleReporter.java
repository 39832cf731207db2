package litmus.internal.reporter;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import litmus.internal.report.Palette;
import litmus.internal.report.PlainTable;
import litmus.internal.report.ResultText;
import litmus.internal.report.Visible;
import litmus.report.FileResults;
import litmus.report.Reporter;
import litmus.result.Checks;
import litmus.result.Location;
import litmus.result.Row;
import litmus.result.SectionResult;
import litmus.result.Status;
import litmus.result.TestResult;

/** For people: the rows of each file under its name, and last the summary. */
final class ConsoleReporter implements Reporter {
    private Verbosity verbosity = Verbosity.NORMAL;
    private Palette palette = Palette.PLAIN;
    private String shown = "all";
    private OptionalInt durations = OptionalInt.empty();

    @Override
    public boolean configure(String key, String value) {
        switch (key) {
            case "verbosity" ->
                verbosity = Verbosity.valueOf(
                        oneOf(key, value, "quiet", "normal", "high", "full").toUpperCase(Locale.ROOT));
            case "color" ->
                palette =
                        oneOf(key, value, "always", "default", "never").equals("always") ? Palette.ANSI : Palette.PLAIN;
            case "colour-mode" ->
                palette = oneOf(key, value, "ansi", "default", "none").equals("ansi") ? Palette.ANSI : Palette.PLAIN;
            case "show" -> shown = oneOf(key, value, "all", "summary", "fail", "pass", "fail,pass");
            case "durations" -> durations = OptionalInt.of(count(value));
            default -> {
                return false;
            }
        }
        return true;
    }

    private static int count(String value) {
        if (!value.matches("\\d{1,9}")) {
            throw new IllegalArgumentException("The console's durations must be a number of tests, or 0 for all.");
        }
        return Integer.parseInt(value);
    }

    private static String oneOf(String key, String value, String... choices) {
        if (!List.of(choices).contains(value)) {
            throw new IllegalArgumentException("The console's " + key + " cannot be \"" + value + "\". Use one of: "
                    + String.join(" ", choices) + ".");
        }
        return value;
    }

    @Override
    public void report(List<FileResults> files, Appendable out) throws IOException {
        for (FileResults file : files) {
            List<TestResult> results = file.results().stream()
                    .filter(result -> shows(result.status()))
                    .toList();
            if (results.isEmpty()) {
                continue;
            }
            if (!file.file().isEmpty()) {
                out.append(palette.strong(Visible.line(file.file()))).append('\n');
            }
            for (TestResult result : results) {
                writeTest(result, out);
            }
            out.append('\n');
        }
        String slowest = durations.isEmpty() ? "" : SlowestTests.of(files, durations.getAsInt());
        out.append(slowest.isEmpty() ? "" : slowest + "\n");
        out.append(PlainTable.summary(ReportedTest.summary(ReportedTest.all(files)), palette))
                .append('\n');
    }

    private boolean shows(Status status) {
        if (shown.equals("all")) {
            return status != Status.PASSED || verbosity.reaches(Verbosity.NORMAL);
        }
        return status != Status.SKIPPED && shown.contains(status.isRed() ? "fail" : "pass");
    }

    private void writeTest(TestResult result, Appendable out) throws IOException {
        out.append(PlainTable.heading(new Row(result, Row.Change.NONE), palette));
        List<String> lines = new ArrayList<>();
        boolean isHigh = verbosity.reaches(Verbosity.HIGH);
        if (isHigh) {
            String tags = Visible.line(result.test().tags().toString());
            out.append(' ')
                    .append(palette.faint((tags + " (" + ReportedTest.seconds(result.seconds()) + " s)").strip()));
            if (verbosity.reaches(Verbosity.FULL)) {
                Checks checks = result.checks();
                lines.add(palette.faint(Visible.line(result.test().location().toString()) + "; checks passed: "
                        + checks.passed() + ", failed: " + checks.failed()));
            }
            addSections(result.sections(), "", lines);
        }
        if (isHigh || result.status().isRed()) {
            lines.addAll(ResultText.details(result, Location.UNKNOWN, palette));
            lines.addAll(ResultText.output(result, palette));
        } else {
            lines.addAll(Visible.lines(result.reason()));
        }
        out.append('\n').append(PlainTable.indented(lines));
    }

    private void addSections(List<SectionResult> sections, String indent, List<String> lines) {
        for (SectionResult section : sections) {
            lines.add(indent + palette.status(section.status(), section.status().word()) + ": "
                    + Visible.line(section.name()));
            addSections(section.children(), indent + "  ", lines);
        }
    }
}
