package litmus.internal.reporter;

import java.io.IOException;
import java.util.List;
import litmus.internal.html.Html;
import litmus.internal.html.HtmlPage;
import litmus.internal.html.HtmlTable;
import litmus.report.FileResults;
import litmus.report.Reporter;
import litmus.result.Row;

/** A page with the result table of each file. */
final class HtmlReporter implements Reporter {
    private String title = "Test results";

    @Override
    public boolean configure(String key, String value) {
        title = key.equals("title") ? value : title;
        return key.equals("title");
    }

    @Override
    public void report(List<FileResults> files, Appendable out) throws IOException {
        Html body = new Html().element("h1", "", title);
        body.element(
                "p",
                "font-size:1.2em",
                ReportedTest.summary(ReportedTest.all(files)).toString());
        for (FileResults file : files) {
            if (!file.file().isEmpty()) {
                body.element("h2", "", file.file());
            }
            body.raw("\n" + HtmlTable.of(Row.unmarked(file.results())) + "\n");
        }
        out.append(HtmlPage.of(title, "", body.finish()));
    }
}
