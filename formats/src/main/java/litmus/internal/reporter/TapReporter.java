package litmus.internal.reporter;

import java.io.IOException;
import java.util.List;
import litmus.internal.report.Palette;
import litmus.internal.report.ResultText;
import litmus.internal.report.Visible;
import litmus.report.FileResults;
import litmus.report.Reporter;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.TestResult;

/** Version 13 of the Test Anything Protocol. */
final class TapReporter implements Reporter {
    private String seed = "";

    @Override
    public boolean configure(String key, String value) {
        seed = key.equals("seed") ? value : seed;
        return key.equals("seed");
    }

    @Override
    public void report(List<FileResults> files, Appendable out) throws IOException {
        int total = ReportedTest.all(files).size();
        out.append("TAP version 13\n1.." + total + (total == 0 ? " # SKIP no tests\n" : "\n"));
        comment(seed.isEmpty() ? "" : "sort=random:" + seed, out);
        int number = 1;
        for (FileResults file : files) {
            comment(file.file(), out);
            for (ReportedTest test : ReportedTest.of(file)) {
                writeTest(number++, test, out);
            }
        }
    }

    private static void writeTest(int number, ReportedTest test, Appendable out) throws IOException {
        TestResult result = test.result();
        // An unescaped "# TODO" in a name would excuse a failure.
        String name = Visible.line(result.name()).replace("\\", "\\\\").replace("#", "\\#");
        String skip =
                result.status() == Status.SKIPPED ? (" # SKIP " + Visible.line(result.reason())).stripTrailing() : "";
        out.append((result.status().isRed() ? "not ok " : "ok ") + number + " - " + name + skip + "\n");
        if (result.status().isRed()) {
            Location place = test.failures().get(0).location();
            out.append("  ---\n  message: " + quoted(test.message()) + "\n  severity: "
                    + result.status().word() + "\n");
            out.append("  file: " + quoted(test.fileOf(place)) + "\n");
            out.append(place.cell() > 0 ? "  cell: " + place.cell() + "\n" : "");
            out.append(place.line() > 0 ? "  line: " + place.line() + "\n" : "").append("  ...\n");
            comment(test.details(), out);
        }
        comment(String.join("\n", ResultText.output(result, Palette.PLAIN)), out);
    }

    private static String quoted(String text) {
        return '"' + Visible.line(text).replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    private static void comment(String text, Appendable out) throws IOException {
        for (String line : Visible.lines(text)) {
            out.append(line.isEmpty() ? "#\n" : "# " + line + "\n");
        }
    }
}
