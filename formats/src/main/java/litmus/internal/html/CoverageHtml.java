package litmus.internal.html;

import java.util.Locale;
import litmus.internal.report.Visible;
import litmus.internal.result.CoverageReport;
import litmus.internal.result.CoveredLine;
import litmus.internal.result.CoveredSource;

/** Coverage as HTML: the figures, and under each cell or file its code, with the tests beside each line. */
public final class CoverageHtml {
    private static final int NAMED_TESTS = 2;
    private static final int TESTS_IN_TOOLTIP = 30;
    private static final int MAX_UNFOLDED_SOURCES = 5;
    private static final String CELL =
            "padding:0 0.6em;text-align:left;vertical-align:top;line-height:1.5;max-width:none;";

    private CoverageHtml() {}

    public static String of(CoverageReport report, boolean showsCode) {
        Html html = Styles.frame("coverage");
        html.element("b", "", "Coverage: ").text(report.summary());
        if (report.lines().total() > 0) {
            Bar.draw(
                    html,
                    new Bar.BarSegment(Styles.GREEN, report.lines().share()),
                    new Bar.BarSegment(Styles.RED, 1 - report.lines().share()));
        }
        for (CoveredSource source : report.sources()) {
            boolean isOpen = report.sources().size() <= MAX_UNFOLDED_SOURCES;
            html.open(!showsCode ? "div" : isOpen ? "details open" : "details", "margin:0.3em 0")
                    .open(showsCode ? "summary" : "div", showsCode ? Styles.FOLD : "")
                    .text(source.title()
                            + (source.names().isEmpty() ? "" : " (" + String.join(", ", source.names()) + ")") + " ")
                    .element("span", Styles.FAINT, source.summary())
                    .close();
            if (showsCode) {
                addCode(source, html);
            }
            html.close();
        }
        report.notes()
                .forEach(note -> html.element("div", Styles.AMBER_TINT + ";padding:0.1em 0.6em;font-size:0.9em", note));
        return html.finish();
    }

    private static void addCode(CoveredSource source, Html html) {
        html.open("div", "overflow:auto")
                .open("table", "border-collapse:collapse;table-layout:auto;width:100%;margin:0.3em 0;font-size:0.9em");
        int last = 0;
        for (CoveredLine line : source.lines()) {
            String gap = last > 0 && line.number() > last + 1 ? ";border-top:" + Styles.RULE : "";
            last = line.number();
            html.open(
                            "tr class=\"litmus-line-" + line.state().name().toLowerCase(Locale.ROOT) + "\"",
                            tintOf(line.state()) + gap)
                    .element(
                            "td",
                            CELL + "text-align:right;opacity:0.6;width:1%;white-space:nowrap",
                            Integer.toString(line.number()))
                    .element(
                            "td",
                            CELL + Styles.CODE + ";width:1%;font-weight:700",
                            line.state().mark())
                    .element("td", CELL + Styles.CODE + ";white-space:pre", line.text())
                    .element("td", CELL + Styles.FAINT + ";white-space:nowrap", line.remark())
                    .open(
                            line.tests().size() > NAMED_TESTS
                                    ? "td title=\"" + Html.escape(Visible.line(line.testNames(TESTS_IN_TOOLTIP))) + "\""
                                    : "td",
                            CELL + Styles.FAINT + ";white-space:nowrap")
                    .text(line.testNames(NAMED_TESTS))
                    .close()
                    .close();
        }
        html.close().close();
    }

    private static String tintOf(CoveredLine.State state) {
        return switch (state) {
            case EMPTY -> "background:transparent";
            case MISSED -> Styles.RED_TINT;
            case PARTLY -> Styles.AMBER_TINT;
            case COVERED -> Styles.GREEN_TINT;
        };
    }
}
