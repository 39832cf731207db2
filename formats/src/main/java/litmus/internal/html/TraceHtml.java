package litmus.internal.html;

import java.util.List;
import litmus.internal.report.FailureText;
import litmus.internal.report.Visible;
import litmus.internal.trace.TracedCall;
import litmus.internal.trace.TracedCall.Blame;
import litmus.internal.traceview.CallNode;
import litmus.internal.traceview.SourceLines;
import litmus.internal.traceview.TraceTable;
import litmus.result.Location;
import litmus.result.TestResult;

/** A trace as nested {@code details} elements, which need no script. Colours are tints, so they suit both themes. */
public final class TraceHtml {
    private static final int MOST_VARIABLES = 8;
    /** With more cells, tests and threads than this, their tables start folded. */
    private static final int OPEN_ROOTS = 3;

    private static final int UNWRAPPED = 30;

    // Both are short, as each of thousands of cells repeats them.
    private static final String CELL = "text-align:left;padding:1px 7px";
    private static final String RULE = "border:1px solid #8885";

    private final Html html = frame().open("div", Styles.CODE + ";font-size:0.9em");
    private final SourceLines sources;

    private TraceHtml(SourceLines sources) {
        this.sources = sources;
    }

    public static String of(List<TracedCall> roots, SourceLines sources) {
        TraceHtml trace = new TraceHtml(sources);
        for (TracedCall root : roots) {
            trace.write(CallNode.of(root), roots.size() <= OPEN_ROOTS || root.blame() != Blame.NONE, true);
        }
        return trace.html.finish();
    }

    /** The verdict of a test that was traced aside, and its first failure. */
    public static String verdict(TestResult result) {
        Html html = frame().element(
                        "span",
                        Styles.badge(result.status()) + ";display:inline-block;padding:0 0.8em;margin-right:0.5em",
                        result.status().label())
                .text(" " + Visible.line(result.name()) + " ")
                .element("span", Styles.FAINT, result.reason());
        result.failures().stream()
                .findFirst()
                .ifPresent(
                        failure -> new FailureHtml(html, failure).write(FailureText.place(failure, Location.UNKNOWN)));
        return html.finish();
    }

    private void write(CallNode node, boolean isOpen, boolean isRoot) {
        if (node.call().isEmpty()) {
            html.element("div", Styles.FAINT + ";margin-left:1.1em", node.title());
            return;
        }
        TracedCall call = node.call().get();
        TraceTable table = TraceTable.of(call, sources, MOST_VARIABLES);
        boolean showsChildren = node.showsChildren() && (isOpen || !isRoot);
        boolean unfolds = !table.entries().isEmpty() || !showsChildren;
        html.open(!unfolds ? "div" : isOpen ? "details open" : "details", "")
                .open(unfolds ? "summary" : "div", unfolds ? Styles.FOLD : "");
        writeHeadline(node, call, isRoot);
        html.close();
        writeTable(table);
        if (!showsChildren) {
            writeChildren(node);
        }
        html.close();
        if (showsChildren) {
            writeChildren(node);
        }
    }

    private void writeHeadline(CallNode node, TracedCall call, boolean isRoot) {
        String emphasis = node.blame() == Blame.SUSPECT && !isRoot
                ? Styles.AMBER_TINT + ";border-radius:3px;padding:0.1em 0.3em"
                : "";
        html.element("span", isRoot ? "font-weight:600" : emphasis, node.title());
        if (!node.outcome().isEmpty()) {
            String tint = call.ending() == TracedCall.Ending.RETURNED
                    ? ""
                    : ";" + Styles.RED_TINT + ";border-radius:3px;padding:0.1em 0.3em";
            html.text(" ").element("span", "font-weight:600" + tint, node.outcome());
        }
        if (!node.aside().isEmpty()) {
            html.text(" ").element("span", Styles.FAINT + ";margin-left:0.6em", node.aside());
        }
    }

    private void writeChildren(CallNode node) {
        if (!node.children().isEmpty()) {
            html.open("div", "margin-left:0.3em;padding-left:0.7em;border-left:" + Styles.RULE);
            node.children().forEach(child -> write(child, child.showsTable(), false));
            html.close();
        }
    }

    private void writeTable(TraceTable table) {
        if (table.entries().isEmpty()) {
            return;
        }
        html.open("div", "overflow-x:auto;margin:0.2em 0 0.5em 1.1em")
                .open("table", "font-size:0.9em;margin:0;table-layout:auto;border-collapse:collapse")
                .open("tr", Styles.GREY_TINT);
        table.headings().forEach(heading -> html.element("th", CELL + ";white-space:pre;" + RULE, heading));
        html.close();
        for (TraceTable.Entry entry : table.entries()) {
            html.open(
                    "tr",
                    switch (entry.style()) {
                        case LINE -> "background:none";
                        case FAILURE -> Styles.RED_TINT;
                        case ASIDE -> "background:none;font-style:italic";
                    });
            for (int column = 0; column < entry.cells().size(); column++) {
                String cell = entry.cells().get(column);
                boolean wraps = column > 1 && cell.lines().anyMatch(line -> line.length() > UNWRAPPED);
                String text = CELL + (wraps ? ";white-space:pre-wrap;min-width:16em;" : ";white-space:pre;");
                html.element("td", (cell.isEmpty() ? "padding:0;" : text) + RULE, cell);
            }
            html.close();
        }
        html.close().close();
    }

    /** Without the class "litmus", by which the extension knows a table of verdicts. */
    private static Html frame() {
        return new Html()
                .open(
                        "div class=\"litmus-trace tex2jax_ignore mathjax_ignore\"",
                        "margin:0.3em 0;font-size:1.1em;line-height:1.5;text-align:left");
    }
}
