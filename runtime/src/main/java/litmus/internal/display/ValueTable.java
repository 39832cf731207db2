package litmus.internal.display;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import litmus.internal.report.Visible;

/** The HTML of a table of values. It has no colours of its own, so it suits any theme. */
public final class ValueTable {
    /** How the HTML starts. The last two classes keep MathJax away from {@code $}. */
    public static final String START = "<div class=\"litmus-value tex2jax_ignore mathjax_ignore\"";

    static final int MOST_ROWS = 50;
    static final int MOST_COLUMNS = 30;
    static final int LONGEST_TEXT = 200;

    private static final String LEFT = " style=\"text-align:left\"";

    private final List<Cell> headings = new ArrayList<>();
    private final List<List<Cell>> rows = new ArrayList<>();

    /** What stands in one place of the table. */
    record Cell(String html, Kind kind) {
        enum Kind {
            TEXT,
            NUMBER,
            ABSENT,
            LABEL
        }

        static final Cell EMPTY = new Cell("", Kind.ABSENT);

        static Cell text(String text) {
            return new Cell(markup(text), Kind.TEXT);
        }

        static Cell number(String text) {
            return new Cell(markup(text), Kind.NUMBER);
        }

        /** What is no text of the user's, such as a null. */
        static Cell remark(String text) {
            return new Cell("<i style=\"opacity:0.7\">" + markup(text) + "</i>", Kind.ABSENT);
        }

        /** As the heading of its row. */
        Cell asLabel() {
            return new Cell(html, Kind.LABEL);
        }
    }

    void addColumn(Cell heading) {
        headings.add(heading);
    }

    /** A short row is filled with empty cells. */
    void addRow(List<Cell> cells) {
        rows.add(cells);
    }

    int rowCount() {
        return rows.size();
    }

    String toHtml(String caption) {
        boolean[] isLeft = new boolean[headings.size()];
        for (List<Cell> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                isLeft[column] |= row.get(column).kind() == Cell.Kind.TEXT
                        || row.get(column).kind() == Cell.Kind.LABEL;
            }
        }
        StringBuilder html = new StringBuilder(START + " style=\"overflow-x:auto\">\n");
        html.append("<table style=\"margin:0;white-space:pre-wrap\"><thead>");
        addRow(headings.stream().map(Cell::asLabel).toList(), isLeft, html);
        html.append("</thead><tbody>\n");
        rows.forEach(row -> addRow(row, isLeft, html));
        return html.append("</tbody></table>\n<div style=\"margin:0.3em 0.5em;font-size:0.9em;opacity:0.75\">")
                .append(Visible.markup(caption))
                .append("</div></div>")
                .toString();
    }

    /** Stands in the place of a table or a picture. */
    static String note(String text) {
        return START + ">" + Visible.markup(String.join("\n", Visible.lines(text))) + "</div>";
    }

    /** As in {@code 1 row} or {@code 1,200 rows}. */
    static String count(long count, String noun) {
        return (count < 1000 ? Long.toString(count) : String.format(Locale.ROOT, "%,d", count)) + " " + noun
                + (count == 1 ? "" : "s");
    }

    /** Numbers stay at the right, where front ends put everything. */
    private static void addRow(List<Cell> row, boolean[] isLeft, StringBuilder html) {
        html.append("<tr>");
        for (int column = 0; column < isLeft.length; column++) {
            Cell cell = column < row.size() ? row.get(column) : Cell.EMPTY;
            String tag = cell.kind() == Cell.Kind.LABEL ? "th" : "td";
            html.append('<')
                    .append(tag)
                    .append(isLeft[column] ? LEFT : "")
                    .append('>')
                    .append(cell.html())
                    .append("</")
                    .append(tag)
                    .append('>');
        }
        html.append("</tr>\n");
    }

    private static String markup(String text) {
        boolean isLong = text.codePointCount(0, text.length()) > LONGEST_TEXT;
        String shown = isLong ? text.substring(0, text.offsetByCodePoints(0, LONGEST_TEXT)) + "…" : text;
        return Visible.markup(String.join("\n", Visible.lines(shown)));
    }
}
