package litmus.internal.html;

import java.util.ArrayList;
import java.util.List;
import litmus.internal.report.Visible;
import litmus.result.Row;
import litmus.result.Status;
import litmus.result.Summary;
import litmus.result.TestResult;

/** The result table as HTML. It holds no timing and no id, so it changes only when a result does. */
public final class HtmlTable {
    private static final int UNFOLDED_ROWS = 50;
    private static final String CELL = "padding:0.45em 0.7em;text-align:left;vertical-align:top;line-height:1.5";

    private final Html html = Styles.frame();

    private HtmlTable() {}

    public static String of(List<Row> rows) {
        HtmlTable table = new HtmlTable();
        table.write(rows);
        return table.html.finish();
    }

    /** What stands in the table's place during a long run. */
    public static String progress(int done, int total, String running) {
        Html html = Styles.frame();
        html.open("div", "").element("b", "", done + " of " + total + " done").text(" ");
        html.element("span", Styles.FAINT + ";margin-left:0.4em", Visible.line(running))
                .close();
        Bar.draw(html, new Bar.BarSegment(Styles.BLUE, (double) done / Math.max(total, 1)));
        return html.finish();
    }

    /** A student's points so far. */
    public static String points(Points points) {
        Html html = Styles.frame().element("div", "font-size:1.3em;font-weight:700", points.toString());
        Bar.draw(html, new Bar.BarSegment(Styles.GREEN, points.share()));
        return html.finish();
    }

    private void write(List<Row> rows) {
        html.open("table", "width:100%;table-layout:fixed;border-collapse:collapse;margin:0;font-size:1em");
        html.raw("<colgroup><col style=\"width:5.2em\"><col></colgroup>").open("tbody", "");
        List<Row> passes = new ArrayList<>();
        for (Row row : rows) {
            if (rows.size() > UNFOLDED_ROWS && row.result().status() == Status.PASSED) {
                passes.add(row);
            } else {
                startRow(row.result().status());
                writeTest(row);
                endRow();
            }
        }
        if (!passes.isEmpty()) {
            writeFolded(passes);
        }
        html.close().close();
        writeSummary(Summary.of(rows.stream().map(Row::result).toList()));
    }

    private void startRow(Status status) {
        html.open("tr", Styles.row(status) + ";border-bottom:" + Styles.RULE);
        html.open("td", CELL + ";padding-right:0")
                .element("span", Styles.badge(status), status.label())
                .close();
        html.open("td", CELL + ";overflow-wrap:break-word");
    }

    private void endRow() {
        html.close().close().raw("\n");
    }

    private void writeTest(Row row) {
        TestResult result = row.result();
        List<String> inside = contents(result);
        boolean folds = !result.status().isRed() && !inside.isEmpty();
        html.open(folds ? "details" : "div", "").open(folds ? "summary" : "div", folds ? Styles.FOLD : "");
        html.element("span", result.status().isRed() ? "font-weight:700" : "", Visible.line(result.name()));
        writeMark(row.change(), "");
        writeAside(result.test().tags().toString());
        writeAside(folds ? String.join(", ", inside) : "");
        if (!result.reason().isEmpty()) {
            html.element("span", "display:block;font-style:italic;" + Styles.WRAPPED, result.reason());
        }
        html.close();
        new DetailsHtml(html, result).write();
        html.close();
    }

    /** What a folded row holds, so that a reader knows whether to open it. */
    private static List<String> contents(TestResult result) {
        List<String> contents = new ArrayList<>();
        if (!result.sections().isEmpty()) {
            contents.add(count(result.sections().size(), "section"));
        }
        if (!result.failures().isEmpty()) {
            contents.add(count(result.failures().size(), "allowed failure"));
        }
        if (!result.output().isEmpty()) {
            contents.add("output");
        }
        return contents;
    }

    private void writeFolded(List<Row> passes) {
        startRow(Status.PASSED);
        html.open("details", "").open("summary", Styles.FOLD).text(count(passes.size(), "passing test"));
        long fixed =
                passes.stream().filter(row -> row.change() == Row.Change.FIXED).count();
        writeMark(fixed > 0 ? Row.Change.FIXED : Row.Change.NONE, fixed + " ");
        html.close();
        for (Row pass : passes) {
            writeTest(pass);
            html.raw("\n");
        }
        html.close();
        endRow();
    }

    private void writeMark(Row.Change change, String prefix) {
        if (change != Row.Change.NONE) {
            boolean isFixed = change == Row.Change.FIXED;
            String style = "margin-left:0.4em;padding:0.1em 0.7em;border-radius:1em;font-size:0.85em;font-weight:700;"
                    + (isFixed ? Styles.GREEN_TINT : Styles.RED_TINT);
            html.text(" ").element("span", style, prefix + (isFixed ? "fixed" : "broken"));
        }
    }

    private void writeAside(String text) {
        if (!text.isEmpty()) {
            html.text(" ").element("span", Styles.FAINT + ";margin-left:0.4em", text);
        }
    }

    private void writeSummary(Summary summary) {
        double total = Math.max(summary.total(), 1);
        html.open("div", "display:flex;align-items:center;padding:0.5em 0.7em");
        html.element("b", "white-space:nowrap;margin-right:1em", summary.toString())
                .open("div", "flex-grow:1");
        Bar.draw(
                html,
                new Bar.BarSegment(Styles.GREEN, summary.passed() / total),
                new Bar.BarSegment(Styles.RED, summary.failed() / total),
                new Bar.BarSegment(Styles.GREY, summary.skipped() / total));
    }

    private static String count(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
