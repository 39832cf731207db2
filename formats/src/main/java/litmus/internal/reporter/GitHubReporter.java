package litmus.internal.reporter;

import java.io.IOException;
import java.util.List;
import litmus.internal.report.Visible;
import litmus.report.FileResults;
import litmus.report.Reporter;
import litmus.result.Location;

/** GitHub Actions' workflow commands, which put each failure beside its line, and then the summary. */
final class GitHubReporter implements Reporter {
    @Override
    public void report(List<FileResults> files, Appendable out) throws IOException {
        List<ReportedTest> tests = ReportedTest.all(files);
        for (ReportedTest test : tests) {
            if (test.result().status().isRed()) {
                annotate(test, out);
            }
        }
        out.append(ReportedTest.summary(tests) + "\n");
    }

    /** One annotation a test, since GitHub shows only ten errors of a step. */
    private static void annotate(ReportedTest test, Appendable out) throws IOException {
        Location place = test.failures().get(0).location();
        // A line of an .ipynb cell is not a line of the file. The message names it instead.
        String line = place.file().isEmpty() || place.line() == 0 ? "" : ",line=" + place.line();
        String title = test.result().status().label() + " " + test.result().name();
        out.append("::error file=" + property(test.fileOf(place)) + line + ",title=" + property(title) + "::");
        out.append(data(test.details())).append('\n');
    }

    private static String data(String text) {
        return text.replace("%", "%25").replace("\n", "%0A");
    }

    private static String property(String text) {
        return data(Visible.line(text)).replace(":", "%3A").replace(",", "%2C");
    }
}
